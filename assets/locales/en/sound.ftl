limit-samples = samples of sound
limit-sample-rate = samples a second
limit-sound-parts = parts joined in one sound file
sound-undecodable = it is not an MP3, Ogg Vorbis, WAV, FLAC or AAC file that phiscope can read ({ $detail })
sound-unsupported-codec = the file is { $codec }, which phiscope cannot decode. Convert it to Ogg Vorbis or WAV
sound-no-track = the file has no sound track that can be read
no-sound-device = No sound device could be opened, so the chart plays without sound. ({ $detail })
sound-device-lost = The sound device was lost, so the chart plays on without sound. ({ $detail })
