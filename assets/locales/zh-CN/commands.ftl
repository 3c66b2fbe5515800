cli-about = 预览 Phigros 自制谱，并说明音符为何被隐藏
cli-examples =
    示例：
      phiscope                                 播放内置演示
      phiscope song.pez --at b128 --xray       从第 128 拍打开并显示被隐藏的音符
      phiscope check song.pez                  列出问题，以及在 Phira 中会有何不同
      phiscope export song.pez -o song.mp4     导出视频

    TIME 是音乐时间：83.5、1:23.5、b128、128:1/4（拍数）或 c500（连击数）。在窗口中按 F1 查看快捷键。
cli-frame = 把一帧画成 PNG、JPEG 或 WebP 图片，不需要显示器
cli-frame-examples =
    示例：
      phiscope frame song.pez --at 1:23.5 --xray -o moment.png
      phiscope frame song.pez --at b128 --rules both -o both.png
cli-state = 输出判定线和音符的位置，每个时刻一行 JSON
cli-state-examples =
    示例：
      phiscope state chart.json --at 12 --at b64:1/2 --hidden
cli-info = 输出格式、元数据、数量和选用的文件
cli-check = 列出问题，以及在 Phira 中会有何不同
cli-check-examples =
    示例：
      phiscope check song.pez --all
      phiscope check a.pez b.pez --json --fail-on warning
cli-export = 导出带声音的 MP4、WebM，或 GIF，需要 ffmpeg
cli-export-examples =
    示例：
      phiscope export song.pez --from b64 --to b96 --aspect 16:9 --size 1920x1080 -o clip.mp4
      phiscope export song.pez --rules phira --aspect info -o phone.mp4
      phiscope export song.pez --from 1:20 --to 1:25 --xray -o chat.gif
cli-bench = 测量本机的加载、逐帧和跳转耗时
cli-completions = 输出 shell 的补全脚本
cli-window-chart = 谱面文件、文件夹、.pez 或 .zip。省略则播放演示
cli-chart = 谱面文件、文件夹、.pez 或 .zip
cli-chart-name = 谱面包里有多张谱面时，要打开哪一张
cli-lang = 语言，默认跟随系统
cli-at = 音乐时间：83.5、1:23.5、128:1/4 或 c500
cli-paused = 以暂停状态启动
cli-log-frames = 为每一帧输出一行 JSON 耗时记录
cli-rules-or-both = 按谁的规则播放谱面。填 both 则并排显示两个画面，并标出不同之处。默认 rpe
cli-xray = 显示被隐藏的音符和不可见的判定线
cli-no-hud = 不显示连击、分数、进度、曲名和难度
cli-no-effects = 不应用 extra.json 的着色器特效
cli-bench-size = 画面的像素尺寸，舞台比例随之变化。默认为 1350x900
cli-bench-at = 只测量从这个音乐时间起的十帧，而不是整张谱面
cli-skin = Phira 资源包（压缩包或文件夹）
cli-aspect = 屏幕宽高比，如 16:9；填 info 则用谱面包自己的。默认 3:2
cli-size = 像素尺寸。默认高 900，3:2 时为 1350x900
cli-from = 视频起点，默认为音乐开头
cli-to = 视频终点，默认为音乐结尾
cli-fps = 每秒帧数。默认 60，GIF 默认 25
cli-hidden = 同时列出被隐藏的音符及原因
cli-json = 输出 JSON（与语言无关）
cli-all = 显示完整列表，而不是每种原因只举一例。同一判定线上重复的问题可能只计数，不逐条列出
cli-fail-on = 出现此级别或更严重的问题时以状态 1 退出
options-before-command = 谱面和选项要写在命令之后，例如：phiscope frame CHART --xray
no-chart-given = 没有指定谱面。用法：phiscope state CHART --at TIME...
bad-language = 请用 en 或 zh
bad-aspect = 请写 1:4 到 8:1 之间的宽高比，如 16:9 或 1.5，或填 info
bad-size = 请写宽和高，如 1920x1080
bad-fps = 请写 1 到 480 之间的数
check-clean = { $file }：未发现问题。
check-summary = { $file }：{ $errors } 个错误，{ $warnings } 个警告，{ $notes } 条提示。
check-use-all = 加上 --all 可再看到 { $count } 条。
info-name = 曲名
info-level = 难度
info-charter = 谱师
info-composer = 曲师
info-illustrator = 画师
info-format = 格式
info-lines = 判定线
info-notes = 音符
info-note-count = { $count }（其中假音符 { $fakes }）
info-duration = 时长
info-offset = 延迟
info-extra = { $effects } 个特效，{ $videos } 个视频
info-chart = 谱面
info-music = 音乐
info-illustration = 曲绘
info-none = 未找到
bench-percentiles = { $p50 } 微秒（p99 { $p99 }）
bench-load = 加载      { $ms } 毫秒
bench-scan = 基准      扫描 JSON 需 { $ms } 毫秒，加载是它的 { $ratio } 倍
bench-frame = 每帧      { $times }
bench-seek = 跳转      { $times }
bench-full-frame = 完整帧    { $times }，{ $quads } 个四边形
bench-xray-frame = 透视帧    { $times }
bench-gpu = GPU       { $ms } 毫秒，至多 { $calls } 次绘制，{ $adapter }
bench-finished-frame = 成品帧    CPU 与 GPU 共 { $ms } 毫秒，{ $size }
bench-memory = 内存峰值  加载时 { $mb } MB
cli-output-picture = 要写入的图片：.png、.jpg 或 .webp
cli-output-video = 要写入的视频：.mp4、.webm 或 .gif
no-file-matches = 没有与 { $pattern } 匹配的文件
cli-rules = 按谁的规则播放谱面。默认 rpe
phira-would-refuse = Phira 会拒绝这张谱面。{ $reason }
more-refusals = 另有 { $count } 个拒绝的原因，可用 phiscope check 查看。
info-kinds = 真音符
info-kind-counts = Tap { $taps }，Hold { $holds }，Flick { $flicks }，Drag { $drags }
info-densest = 最密一秒
info-densest-second = 从 { $time } 起一秒内 { $notes } 个
cli-ignore = 不检查这条规则。可以多次给出，或用逗号分隔
bad-rule = 没有这条规则。可用的规则有 { $rules }
cli-quality = 画质：low、medium、high、best，或 x264 的 CRF 值，从 1（最好）到 51。默认 high，即 18
cli-encoder = MP4 的编码器：x264、nvenc、qsv、amf、videotoolbox，或用 auto 自动选择硬件编码器。默认 x264，硬件编码器不可用时也改用它
bad-quality = 请写 low、medium、high、best，或 1 到 51 之间的整数
bad-encoder = 请写其中之一：{ $names }
