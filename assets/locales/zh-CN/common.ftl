## General

verbatim = { $text }
in-file = { $file }：{ $cause }
error-in-row = 第 { $row } 行：{ $cause }
level-note = 提示
level-warning = 警告
level-error = 错误
yes = 是
no = 否
at-beat = 第 { $beat } 拍
line-numbered = { $line } 号线
line-named = { $line } 号线“{ $name }”
layer-numbered = 层级 { $layer }
note-count = { $count } 个音符
bad-time = “{ $text }”不是有效的时间。请写秒数（83.5 或 1:23.5）、拍数（b128 或 128:1/4）或连击数（c500）
combo-too-high = 谱面达不到 { $combo } 连击，因为总物量为 { $full }

## Limits

over-limit = 超出上限：最多 { $limit } { $what }
limit-bytes = 字节（此类文件）
limit-package-bytes = 字节（单个谱面包读取总量）
limit-files = 个压缩包内文件
limit-lines = 条判定线
limit-layers = 个事件层级（每条判定线）
limit-notes = 个音符
limit-events = 个事件（每个列表）
limit-control-keys = 个控制点（每个控制序列）
limit-records = 个对象或指令（每张谱面）
limit-text = 个字符（每段文本）
limit-pixels = 像素（每张图片）
limit-total-pixels = 像素（全部图片合计）
limit-gif-frames = 帧（每个 GIF）
limit-seconds = 秒
limit-fonts = 种字体
limit-videos = 个视频
limit-path-depth = 层路径
limit-searched-folders = 个待查找谱面的文件夹
limit-nested-zips = 层嵌套的压缩包
limit-search-bytes = 字节（查找谱面时读取的总量）
bug-with-log = phiscope 遇到了自身的程序错误（{ $detail }）。请反馈此问题，并附上日志文件 { $file }
bug-without-log = phiscope 遇到了自身的程序错误（{ $detail }）。请反馈此问题。日志文件未能写入
