limit-samples = samples of sound
sound-undecodable = not an MP3, Ogg Vorbis, WAV, FLAC or AAC that can be read ({ $detail })
no-sound-device = No sound device, so playback follows the wall clock. ({ $detail })
sound-device-lost = The sound device was lost, so playback follows the wall clock. ({ $detail })
