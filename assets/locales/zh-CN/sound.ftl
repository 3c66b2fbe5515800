limit-samples = 个音频采样
sound-undecodable = 无法按 MP3、Ogg Vorbis、WAV、FLAC 或 AAC 解码（{ $detail }）
no-sound-device = 没有音频设备，将按系统时钟播放。（{ $detail }）
sound-device-lost = 音频设备已断开，将按系统时钟播放。（{ $detail }）
