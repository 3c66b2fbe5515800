limit-samples = 个音频采样
limit-sample-rate = Hz 采样率
limit-sound-parts = 个拼接的音频片段
sound-undecodable = 无法按 MP3、Ogg Vorbis、WAV、FLAC 或 AAC 解码（{ $detail }）
sound-unsupported-codec = 该文件是 { $codec } 格式，phiscope 无法解码。请转换为 Ogg Vorbis 或 WAV
sound-no-track = 文件中没有可读取的音轨
no-sound-device = 无法打开音频设备，谱面将静音播放。（{ $detail }）
sound-device-lost = 音频设备已断开，谱面将继续静音播放。（{ $detail }）
