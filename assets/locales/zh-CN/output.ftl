video-skipped = 已跳过视频 { $file }：{ $cause }。
video-failed = 无法播放视频 { $file }：{ $cause }
video-not-ready = 视频 { $file } 的画面尚未就绪，因此没有保存任何文件
video-changed = 文件在加载之后已被修改
video-not-copied = 无法解压到临时文件夹 { $folder }：{ $cause }
limit-video-frames = 帧（每个视频）
ffmpeg-missing = 找不到 ffmpeg。{ $system ->
        [windows] 请把 ffmpeg.exe 放在 phiscope.exe 旁边，或运行 `winget install ffmpeg` 后重新启动 phiscope
        [macos] 请用 `brew install ffmpeg` 安装
       *[linux] 请从发行版的软件源安装，例如 `sudo apt install ffmpeg`
    }
ffmpeg-failed = ffmpeg 出错：{ $detail }
ffmpeg-stopped = ffmpeg 在最后一帧之前就退出了
no-adapter = 没有可用的图形适配器。{ $system ->
        [windows] 请通过 Windows 更新或显卡厂商的网站更新显卡驱动。
        [macos] phiscope 需要支持 Metal 的 Mac。
       *[linux] 请更新显卡驱动，或安装软件渲染驱动，例如 `sudo apt install libvulkan1 mesa-vulkan-drivers`。
    }`state`、`info` 和 `check` 命令不需要显卡。（{ $detail }）
no-display = 无法打开窗口。{ $system ->
        [linux] 请在桌面环境（X11 需要 libxkbcommon-x11-0、libxcursor1 和 libxi6）或 `xvfb-run` 下运行。
       *[other] 请在桌面环境下运行。
    }`phiscope frame` 和 `phiscope export` 不需要显示器。（{ $detail }）
gpu-failed = GPU 出错：{ $detail }
surface-lost = 窗口的绘图表面已丢失
size-too-large = 此显卡每边最多绘制 { $largest } 像素
cannot-write = 无法写入 { $file }：{ $cause }
no-such-folder = 所在的文件夹不存在
not-a-plain-file = 它是文件夹或设备
unknown-extension = 扩展名必须是此命令支持的格式：{ $extensions }
kept-under-another-name = 无法写入 { $file }：{ $cause }。已完成的文件改存为 { $kept }
export-incomplete = ffmpeg 写出的视频不完整，已将其丢弃。磁盘可能已满
export-empty = 从 { $from } 到 { $to } 没有可导出的内容
export-cancelled = 导出已取消，没有写入任何文件
export-time-left = 帧，剩余 { $time }
export-done = 已写入 { $file }：{ $frames } 帧，用时 { $seconds } 秒。
export-size-made-even = 播放器要求宽和高都是偶数，因此视频尺寸为 { $size }。
export-gif-rate = GIF 每帧的时长须为 0.01 秒的整数倍，且不短于 0.02 秒，因此帧率为 { $rate }。
export-encoder-unused = 只有 MP4 可以选择编码器，已忽略该选项。
export-encoder-failed = 本机无法使用 { $name } 编码器，已改用 x264。（{ $cause }）
export-no-hardware-encoder = 没有可用的硬件编码器，已改用 x264。
export-encoder-hangs = 试编码一帧时超时
export-encoder-silent = 没有输出任何画面
ffmpeg-lacks-encoder = 这个 ffmpeg 不含 { $name }
folder-takes-no-files = 无法在该文件夹中创建文件（{ $detail }），请换一个文件夹
