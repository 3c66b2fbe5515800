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
line-numbered = 判定线 { $line }
line-named = 判定线 { $line }“{ $name }”
layer-numbered = 层 { $layer }
note-count = { $count } 个音符
bad-time = “{ $text }”不是有效的时间。请写秒数（83.5 或 1:23.5）、拍数（b128 或 b128:1/4）或连击数（c500）
combo-too-high = 谱面达不到 { $combo } 连击：总物量为 { $full }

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
limit-samples = 个音频采样
limit-fonts = 种字体
limit-effects = 个特效
limit-videos = 个视频
limit-shaders = 种着色器
limit-uniforms = 个 uniform（每个着色器）
limit-nesting = 层嵌套
limit-shader-size = 个词法单元（着色器展开宏和调用之后）
limit-shader-statement = 个词法单元（每条语句）
limit-shader-branches = 个 else 分支（每个着色器）
limit-shader-array = 字节（每个数组）

## Reading charts

file-empty = 文件是空的
not-a-chart = 这不是 RPE、PEC 或官方格式的谱面，也不是谱面压缩包
json-error = 第 { $line } 行第 { $column } 列：{ $cause }
json-error-at-path = { $path }（第 { $line } 行第 { $column } 列）：{ $cause }
json-cut-short = JSON 提前结束，文件可能没有保存完整
json-syntax = JSON 语法有误：{ $detail }
expected-number = 数字
expected-numbers = 数字列表
expected-text = 字符串
expected-list = 列表
expected-object = 对象
not-a-number = “{ $text }”不是数字
field-missing = 缺少“{ $field }”
no-tempo = 谱面没有 BPM：{ $list } 缺失或为空
bad-tempo = { $path } 为 { $bpm }，但 BPM 必须大于 0
official-version = formatVersion 为 { $version }，只能读取 1 和 3
pec-too-few = 这条指令缺少参数
pec-bad-line = { $number } 不是有效的判定线编号
pec-unknown-command = “{ $text }”不是 PEC 指令
pec-no-note = # 和 & 必须跟在音符之后
csv-no-header = 找不到含有 Chart 列的表头
extra-entry-skipped = extra.json：已跳过 { $entry }：{ $cause }

## Packages and media

file-not-found = 找不到文件
file-outside = 路径指向谱面包之外
file-damaged = 文件已损坏
file-ignored = 已忽略 { $file }：{ $cause }
value-ignored = 已忽略 { $file } 中的一个值：{ $cause }
zip-unreadable = 无法读取压缩包，它可能不完整、有密码或用了少见的压缩方式（{ $detail }）
no-chart-in-package = 其中没有 RPE、PEC 或官方格式的谱面
chart-not-in-package = 其中没有名为“{ $name }”的谱面。现有谱面：{ $charts }
several-charts = 谱面包里有多张谱面（{ $charts }），已打开 { $name }。可用 --chart 名称 或“打开”菜单另选。
info-not-applied = 文件夹里有多张谱面，而信息文件没有指明是哪一张，因此未应用。请在其中写上谱面文件名 { $name }，或直接打开文件夹。
named-chart-absent = 信息文件指定的谱面 { $absent } 不存在或为空，已改为打开 { $name }。
more-warnings = 另有 { $count } 条类似警告，可用 `phiscope check` 全部列出。
picture-undecodable = 无法解码图片（{ $detail }）
sound-undecodable = 无法按 MP3、Ogg Vorbis、WAV、FLAC 或 AAC 解码（{ $detail }）
illustration-missing = 没有曲绘：{ $file }：{ $cause }。
song-missing = 没有音乐：{ $file }：{ $cause }。
no-song = 没有音乐：谱面未指定音乐文件。
texture-missing = 贴图 { $file }：{ $cause }。已用占位图代替。请补上文件或改正文件名。
hit-sound-missing = 打击音效 { $file }：{ $cause }。已改用默认音效。请补上文件或改正文件名。
font-missing = 字体 { $file }：{ $cause }。已改用默认字体。
font-lacks-characters = 系统中没有字体包含“{ $characters }”。请安装相应文字的字体，如 Noto Sans CJK。
shader-skipped = 已跳过着色器 { $file }：{ $cause }。
shader-unknown = 没有这个内置特效；如果是文件，路径须以 / 开头
shader-no-main = 缺少 main 函数
shader-unsupported-input = 着色器不支持输入“{ $declaration }”
video-skipped = 已跳过视频 { $file }：{ $cause }。
skin-bad-option = { $key } 缺失，或与图片尺寸不符
ffmpeg-missing = 找不到 ffmpeg。请安装（Windows：`winget install ffmpeg`；macOS：`brew install ffmpeg`；Debian 和 Ubuntu：`sudo apt install ffmpeg`）并确保它在 PATH 中
ffmpeg-failed = ffmpeg 出错：{ $detail }
ffmpeg-stopped = ffmpeg 在最后一帧之前就退出了

## Devices and output

no-adapter = 没有可用的图形适配器。请更新显卡驱动；在 Linux 上也可安装软件渲染：`sudo apt install libvulkan1 mesa-vulkan-drivers`。`state`、`info` 和 `check` 不需要显卡。（{ $detail }）
no-display = 无法打开窗口。请在桌面环境（X11 需要 libxkbcommon-x11-0、libxcursor1 和 libxi6）或 `xvfb-run` 下运行，或改用无需显示器的 `phiscope frame`、`phiscope export`。（{ $detail }）
gpu-failed = GPU 出错：{ $detail }
surface-lost = 窗口的绘图表面已丢失
size-too-large = 此显卡每边最多绘制 { $largest } 像素
no-sound-device = 没有音频设备，将按系统时钟播放。（{ $detail }）
sound-device-lost = 音频设备已断开，将按系统时钟播放。（{ $detail }）
cannot-write = 无法写入 { $file }：{ $cause }
no-such-folder = 所在的文件夹不存在
not-a-plain-file = 它是文件夹或设备
is-part-of-chart = 它是谱面自己的文件
export-empty = 从 { $from } 到 { $to } 没有可导出的内容
export-cancelled = 导出已取消，没有写入任何文件
export-time-left = 帧，剩余 { $time }
export-done = 已写入 { $file }：{ $frames } 帧，用时 { $seconds } 秒。

## Why a note is hidden

explain-hidden = 已隐藏：{ $reason }。{ $future }
explain-off-stage = 看不到：{ $reason }。{ $future }
explain-appears = 将在 { $time } 出现。
explain-never-appears = 到 { $time } 结束为止都不会出现。
explain-gone = 已消失：它在 { $time } 已结束。
explain-shown = 正常显示。打击时间为 { $time }。
explain-shown-fake = 正常显示，但这是假音符：它在 { $time } 消失，不会被打击。
explain-shown-by-tail = 尾部在判定线正面，所以整条显示，尽管头部还在线后 { $distance } 个单位。游戏本体会隐藏这样的 Hold。
layer-gives = 层 { $layer } 为 { $value }
because-alpha = 判定线 { $line } 的不透明度为 { $alpha }
because-alpha-layers = 判定线 { $line } 的不透明度为 { $alpha }（{ $shares }）
because-visible-time = 它的可视时间为 { $visible } 秒，而距打击还有 { $remaining } 秒
because-covered = 它在判定线 { $line } 后方 { $distance } 个单位，被遮罩挡住（当前流速 { $speed }）
because-tail-covered = 它的尾部在判定线 { $line } 后方 { $distance } 个单位，被遮罩挡住（当前流速 { $speed }）
because-own-alpha = 它自身的不透明度为 0
because-alpha-control = 判定线 { $line } 的 alphaControl 在距离 { $distance } 处为 0
because-off-stage = 它在画面之外，位于（{ $x }，{ $y }）

## Findings

finding-and-more = { $finding }（同类还有 { $count } 处。）
negative-alpha = 判定线的不透明度为负（低至 { $alpha }），判定线和 { $notes } 个音符被隐藏。若要保留音符，请用 0。
accidental-negative-alpha = 缓动 { $easing } 过冲，使不透明度降到 { $alpha }，{ $notes } 个音符会闪烁。请换一种缓动，或让数值离 0 更远。
negative-speed = 判定线的流速为负（低至 { $speed }），{ $notes } 个音符倒流。若非本意，请让各层流速之和不小于 0。
hold-appears-by-tail = 这条 Hold 头部还在线后就整条显示，而游戏本体和 Phira 会隐藏它。请关闭遮罩，或在 info.yml 中设置 holdPartialCover。
hold-appears-by-tail-in-phira-too = 这条 Hold 头部还在线后就整条显示。因已开启 holdPartialCover，Phira 也是如此，但游戏本体会隐藏它。
note-never-visible = 这个音符在打击前始终不可见：{ $reason }。请让它显示，或改为假音符。
hit-off-stage = 这个音符在画面之外（{ $x }，{ $y }）被打击。请把它或判定线移入画面。
notes-overlap = 这个音符与音符 { $other } 在 x = { $x } 处重叠，玩家只能看到一个。请移动或删除其一。
note-before-music = 这个音符比音乐开始早 { $seconds } 秒，无法打击。请移动它或增大偏移。
note-after-music = 这个音符在音乐结束（{ $end }）之后才结束，无法完成。请移动它或加长音乐。
reversed-event = 这个事件的结束比开始早 { $seconds } 秒，会直接跳到结束值。请交换两个时间。
reversed-event-dropped = 这个事件的结束比开始早 { $seconds } 秒，已被丢弃。请交换两个时间。
reversed-hold = 这条 Hold 的结束比开始早 { $seconds } 秒，长度为 0。请交换两个时间。
events-overlap = { $list } 中有 { $count } 个事件重叠，后开始的会打断先开始的。请缩短其一，或移到另一层。
father-missing = 父线 { $father } 不存在（最后一条是 { $last }），按无父线处理。请把 father 改为有效编号或 -1。
father-cycle = 从判定线 { $father } 起父线构成循环，按无父线处理。请把循环中某条线的 father 改为 -1。
bad-note-type = { $value } 不是有效的音符类型，按 Tap 处理。请用 1 到 4。
bad-easing = easingType { $value } 不是有效的缓动，按 { $used } 处理。请用 1 到 29。
bad-bound = { $field } 为 { $value }，按 { $used } 处理。请保持在 0 到 1 之间。
bad-bpm-factor = bpmfactor 为 { $value }，按 1 处理。请改为大于 0 的值。
bad-denominator = 这个拍数的分母为 0，按第 { $beat } 拍处理。请改用大于 0 的分母。
bad-magnitude = { $field } 过大，无法计算，按 { $value } 处理。请改小。
unsupported-key = 谱面使用了 RPE Next 的 { $key }，这里暂不支持，预览在它生效处会有出入。
stretch-uncounted = 这里判定线各层之和为负。因耗时过长，未统计受影响的音符。
check-too-crowded = 这条判定线同屏音符过多，无法全部追踪，可见性相关的规则在此中止。
bad-version = RPEVersion 不是数字，按最早的版本处理。1.7.0 请写作 170。
check-too-deep = 有 { $count } 条判定线的父线超过 { $depth } 层，未追踪其音符在画面中的情况，可见性相关的规则已跳过它们。

## Where Phira refuses a chart

phira-not-bare-utf8 = 文件开头有 BOM 或空白，或不是 UTF-8，Phira 会误判格式。请另存为不带 BOM 的 UTF-8。
phira-needs-field = { $field } 缺失或为 null 时 Phira 会拒绝加载。请补上它。
phira-null-field = Phira 不接受 { $field } 为 null。请赋值或删去这个键。
phira-repeated-key = 这个对象里有重复的键，Phira 会拒绝加载。请删去前一个。
phira-needs-number = Phira 要求 { $field } 是纯数字。请去掉引号，也不要用 true 或 false。
phira-needs-integer = Phira 要求 { $field } 是纯整数。不要带小数点或引号，也不要用 true 或 false。
phira-needs-boolean = Phira 要求 { $field } 为 true 或 false。
phira-out-of-range = { $field } 为 { $value }，Phira 只接受 { $least } 到 { $greatest }。请改到此范围内。
phira-needs-beat = Phira 要求 { $field } 是三个整数且后两个非负，如 [4, 1, 2]。
phira-zero-denominator = 分母为 0 的拍数可能使 Phira 崩溃。整拍请写成 [a, 0, 1]。
phira-needs-color = Phira 要求 { $field } 的颜色是三个 0 到 255 的整数。
phira-needs-four-points = Phira 要求 bezierPoints 恰好是四个数字。
phira-note-type = Phira 不接受音符类型 { $value }。请用 1 到 4。
phira-unknown-ui = Phira 不接受 attachUI“{ $name }”。请用 pause、combonumber、combo、score、bar、name 或 level，或删去这个键。
phira-missing-file = 文件 { $file } 缺失或无法解码时 Phira 会拒绝加载。请把它放进谱面包。
phira-file-spelling = 谱面写的是 { $file }，包里却是 { $found }，手机上的 Phira 会找不到。请改成完全一致。
phira-padded-texture = Texture 为空，或带有多余的 NUL 或空白，Phira 会找不到文件。请只写文件名，如 line.png。
phira-bad-father = 父线不存在或构成循环时 Phira 会出错。请改正，或用 -1。
phira-control-extra-key = 这个控制点带有非数字的多余字段，Phira 会拒绝加载。请删去它。
phira-empty-later-layer = { $key } 在本层是空列表，而在更前的层有事件，这会使 Phira 崩溃。请删去空列表。
phira-text-overshoot = 缓动 { $easing } 会越过文本末尾，Phira 播放到这里会崩溃。请改用不过冲的缓动。
phira-uniform-default = Phira 只接受 float、vec2、vec4 带注释默认值，而 { $name } 不是。请更改类型或删去注释。
phira-not-a-gif = 这条判定线有 gifEvents，但贴图不是 GIF，Phira 会拒绝加载。请删去这些事件。

## Where Phira plays otherwise

phira-ignores-bpm-factor = Phira 会忽略 bpmfactor { $factor }，这条线的时间将全部不同。请改为 1 并重新排布时间。
phira-linear-speed = Phira 会忽略这个流速事件的缓动，音符位置将不同。请在 info.yml 中设置 useRpe170Speed: true。
phira-eases-old-speed = 开启 useRpe170Speed 后 Phira 会对这个流速事件应用缓动，而此版本 RPE 中它是线性的。请把缓动改为 1。
phira-unsorted = 文件中的 { $list } 没有按顺序排列，而 Phira 不会排序。请排好顺序。
phira-overlap = { $list } 的事件重叠时，Phira 的表现取决于文件顺序和跳转历史。请让它们首尾相接。
phira-extrapolates = { $list } 开始得晚，Phira 会把第一个事件的曲线向前外推到 0 秒。请在第 0 拍加一个定值事件。
phira-empty-first-layer = { $key } 在首个层里是空列表，Phira 会因此忽略所有层的这类事件。请删去空列表。
phira-high-easing = Phira 会把 easingType { $value } 当作线性。请用 1 到 29。
phira-reversed-bounds = easingLeft 不小于 easingRight，Phira 会使用整条曲线。请调整大小顺序。
phira-hides-hold = 在头部到达判定线正面之前，Phira 会隐藏这条 Hold。在 info.yml 中设置 holdPartialCover: true 可与 RPE 一致。
phira-drops-negative-note = 默认设置下 Phira 不绘制自身速度为负的真音符。请改用正速度并放到另一侧。
phira-pops-in = yControl 小于 1，在 Phira 中这条线的音符会在画面中途突然出现。请改为降低流速。
phira-judders = 到这个音符时判定线累计位移过大，在 Phira 中会抖动。请缩短超大流速的区间。
phira-fake-travels-on = 判定线没有遮罩时，Phira 会让这个假音符过时后继续移动。请开启遮罩。
phira-two-key-control = { $list } 只有两个控制点，且第一个为线性、值为 1，Phira 会整个忽略它。请再加一个控制点。
phira-size-control-width = 在 Phira 中 sizeControl 只改变音符宽度。在 info.yml 中设置 noteUniformScale: true 可同时改变高度。
phira-size-control-holds = 在 Phira 中 sizeControl 也会影响 Hold。请把它们移到没有该控制的判定线上。
phira-uniform-size = 开启 noteUniformScale 后 Phira 也会按 size 缩放音符高度。关闭它可与 RPE 一致。
phira-huge-texture = 这条贴图判定线没有 { $list }，Phira 会把它在该方向放大 675 倍。请加一个值为 1 的缩放事件。
phira-half-length = 带 scaleXEvents 的普通判定线在 Phira 中长度约为一半，端点会更早露出。请在 Phira 中确认。
phira-ignores-text = Phira 会绘制这条线的贴图而忽略文字。请把 Texture 设为 line.png。
phira-empty-list-hides-line = { $key } 是空列表，Phira 会因此不绘制这条判定线。请删去它。
phira-still-gif = 没有 gifEvents 的 GIF 在 Phira 中是静止图片。请添加 gifEvents。
phira-false-counter = 这些 %P% 文本不是纯数字，Phira 会显示为 0。请把文字放到另一条线上。
phira-ignores-anchor = Phira 会忽略锚点并居中绘制。请改用父线来偏移。
phira-ignores-skew = Phira 会忽略 skewControl，这些音符不会倾斜。
phira-ignores-font = Phira 会忽略字体 { $font } 而用自带字体。若在意外观，请改用图片。
phira-ignores-note-color = Phira 会忽略音符的 color。请改写为 tint。
phira-fake-above-one = isFake 大于 1，这里是真音符，在 Phira 中却是假音符。请用 0 或 1。
phira-hides-ui-notes = Phira 不绘制绑定了 UI 的判定线上的音符。请把它们移到别的线上。

## The X-ray's legend

legend-negative-alpha = 隐藏：负不透明度
legend-visible-time = 隐藏：未到可视时间
legend-covered = 隐藏：被遮罩
legend-transparent = 隐藏：完全透明
legend-reversed-hold = Hold 随尾部出现
legend-fake = 假音符
legend-negative-line = 不透明度为负的判定线
legend-transparent-line = 不透明度为 0 的判定线
legend-front = 判定线正面
legend-forward = 流向判定线
legend-backward = 负流速：倒流

## The window

how-to-open = 把谱面拖到这里，或按 O 打开
drop-here = 松开以打开谱面、谱面包或皮肤
menu-open = 打开
menu-file = 谱面或谱面包…
menu-folder = 文件夹…
menu-reload = 重新加载
menu-tour = 演示谱面
menu-charts = 本谱面包中
menu-recent = 最近打开
open-title = 打开谱面
open-filter = 谱面和谱面包
open-filter-all = 所有文件
no-file-dialog = 此桌面没有文件对话框（需要 xdg-desktop-portal 或 zenity）。请直接把谱面拖进窗口。
button-help = 帮助
button-settings = 设置
button-inspector = 检视
button-findings = 问题
button-xray = 透视
button-effects = 特效
button-mute = 静音
button-clip = 导出片段
button-solo = 仅显示此线
button-hide = 隐藏此线
key-is = 快捷键：{ $key }
loading-chart = 正在读取 { $file }…
loading-pictures = 正在解码图片…
loading-sound = 正在解码音乐…
reloaded = 已重新加载
error-title = 无法读取谱面
error-keeps-last = 画面仍是上一次读取成功的谱面。按 Esc 关闭此提示。
error-advice = 改好并保存后会自动打开。也可以拖入别的谱面，或按 O。
effects-on = 着色器特效已开启
effects-off = 着色器特效已关闭
grid-division = 网格 1/{ $division }
zoom-level = 缩放 { $percent }%
loop-off = 循环
loop-started = 循环：设置 B 点
loop-on = 循环 A–B
loop-needs-length = 请先移到循环的终点，再按一次 L。
offset-trial = 正在试用偏移 { $value } 毫秒（谱面现为 { $own }）。若要保留，请在 RPE 中填入 { $value }。
offset-chip = 偏移 { $change } 毫秒
show-all-lines = 显示全部判定线
band-alpha = 负不透明度
band-speed = 负流速
copied = 已复制：{ $command }
saved = 已保存 { $file }
export-needs-loop = 请先设置循环：在起点按 L，再在终点按 L。
exporting = 正在导出循环片段… 按 Esc 取消
frame-times-rate = 每秒 { $rate } 帧，CPU { $cpu } 毫秒
frame-times-load = { $quads } 个四边形，{ $calls } 次绘制
go-to-title = 跳转到
go-to-hint = 输入秒数、b 加拍数或 c 加连击数，按 Enter 跳转。
setting-music = 音乐音量
setting-hits = 打击音量
setting-latency = 音频延迟
setting-latency-hint = 画面比声音快时请调高延迟。蓝牙耳机约需 200 毫秒。
setting-skin = 皮肤
setting-skin-reset = 改用内置皮肤
setting-skin-hint = 内置。打开或拖入 Phira 资源包即可更换
findings-pending = 仍在检查…
findings-search = 按规则、判定线或文字筛选
findings-none = 没有可列出的问题。
finding-toast = { $place }：{ $finding }
no-more-findings = 这个方向上没有更多负值区间或问题了。

## The inspector

inspector-hint = 点击画面中的音符或判定线，或在这里选一条线。开启透视（X）后也能点击被隐藏的音符。
lines-search = 按编号、名称或贴图搜索
all-lines = 全部判定线
next-note = 下一个音符
note-title = 判定线 { $line } 的 { $kind } { $index }
go-to-hit = 跳到打击时刻 { $time }
quantity-rotation = 角度
quantity-alpha = 不透明度
quantity-speed = 流速
quantity-floor = 累计位移
quantity-cover = 遮罩
quantity-distance = 距离
quantity-tail-distance = 尾部距离
quantity-opacity = 实际不透明度
section-plots = 当前时刻前后 { $seconds } 秒
section-layers = 各事件层级的数值
section-events = 当前生效的事件
section-fathers = 父线
section-fathers-turning = 父线（随父线旋转）
section-now = 当前
section-controls = 此距离处的控制值
section-fields = 文件中的字段
event-to-come = 第 { $from } 至 { $to } 拍，尚未开始
event-running = 第 { $from } 至 { $to } 拍，进行中
event-over = 第 { $from } 至 { $to } 拍，保持结束值
hold-takes-alpha-only = Hold 只受 alphaControl 影响。
note-path-hint = 画面上画出了它的轨迹：粗线处可见，细线处被隐藏。

## Keys

help-title = 快捷键
help-mouse = 点击或拖动时间轴可定位，滚轮按网格步进。点击音符或判定线可查看详情。
key-play = 播放或暂停
key-second = 前后 1 秒（Shift：5 秒）
key-grid = 上一条或下一条网格线
key-division = 每拍的网格线数
key-frame = 前后一帧并暂停
key-note = 上一个或下一个音符
key-finding = 上一个或下一个负值区间或问题
key-ends = 开头、结尾
key-go-to = 跳到时间、拍数或连击数
key-rate = 减速、加速、原速
key-loop = 循环：设 A、设 B、清除
key-mute = 静音
key-offset = 试用偏移：减 5、加 5 毫秒
key-open = 打开、重新加载
key-xray = 透视（Shift：图例）
key-inspector = 检视面板
key-findings = 问题列表
key-zoom = 缩小、放大、复位
key-hud = 游戏界面（HUD）
key-effects = 着色器特效
key-aspect = 宽高比
key-copy = 复制打开此刻的命令
key-screenshot = 保存截图
key-clip = 把循环片段导出为视频
key-settings = 音量与延迟
key-frame-times = 帧耗时
key-help = 本帮助
key-fullscreen = 全屏、关闭浮层
key-quit = 退出

## The command line

cli-about = 预览 Phigros 自制谱，并说明音符为何被隐藏
cli-examples =
    示例：
      phiscope                                 播放内置演示
      phiscope song.pez --at b128 --xray       从第 128 拍打开并显示被隐藏的音符
      phiscope check song.pez                  列出问题，以及在 Phira 中会有何不同
      phiscope export song.pez -o song.mp4     导出视频

    TIME 是音乐时间：83.5、1:23.5、b128、b128:1/4（拍数）或 c500（连击数）。在窗口中按 F1 查看快捷键。
cli-frame = 把一帧绘制为 PNG，无需显示器
cli-frame-examples =
    示例：
      phiscope frame song.pez --at 1:23.5 --xray -o moment.png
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
cli-export = 导出带声音的 MP4，需要 ffmpeg
cli-export-examples =
    示例：
      phiscope export song.pez --from b64 --to b96 --aspect 16:9 --size 1920x1080 -o clip.mp4
cli-bench = 测量本机的加载、逐帧和跳转耗时
cli-completions = 输出 shell 的补全脚本
cli-window-chart = 谱面文件、文件夹、.pez 或 .zip。省略则播放演示
cli-chart = 谱面文件、文件夹、.pez 或 .zip
cli-chart-name = 谱面包里有多张谱面时，要打开哪一张
cli-lang = 语言，默认跟随系统
cli-at = 音乐时间：83.5、1:23.5、b128:1/4 或 c500
cli-paused = 以暂停状态启动
cli-log-frames = 为每一帧输出一行 JSON 耗时记录
cli-xray = 显示被隐藏的音符和不可见的判定线
cli-no-hud = 不显示连击、分数、进度、曲名和难度
cli-no-effects = 不应用 extra.json 的着色器特效
cli-skin = Phira 资源包（压缩包或文件夹）
cli-aspect = 屏幕宽高比，如 16:9；填 info 则用谱面包自己的。默认 3:2
cli-output = 要写入的文件
cli-size = 像素尺寸。默认高 900，3:2 时为 1350x900
cli-from = 视频起点，默认为音乐开头
cli-to = 视频终点，默认为音乐结尾
cli-fps = 每秒帧数
cli-hidden = 同时列出被隐藏的音符及原因
cli-json = 输出 JSON（与语言无关）
cli-all = 列出全部问题，而不是每条规则只举例
cli-fail-on = 出现此级别或更严重的问题时以状态 1 退出
options-before-command = 谱面和选项要写在命令之后，例如：phiscope frame CHART --xray
no-chart-given = 没有指定谱面。用法：phiscope state CHART --at TIME...
bad-language = 请用 en 或 zh
bad-aspect = 请写 1:4 到 8:1 之间的宽高比，如 16:9 或 1.5，或填 info
bad-size = 请写宽和高，如 1920x1080
bad-fps = 请写 1 到 480 之间的数
check-clean = { $file }：未发现问题。
check-summary = { $file }：{ $errors } 个错误，{ $warnings } 个警告，{ $notes } 条提示。
check-use-all = 用 --all 可全部列出。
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
info-offset = 偏移
info-extra = { $effects } 个特效，{ $videos } 个视频
info-chart = 谱面
info-music = 音乐
info-illustration = 曲绘
info-none = 未找到
bench-spread = { $p50 } 微秒（p99 { $p99 }）
bench-load = 加载      { $ms } 毫秒
bench-scan = 基准      扫描 JSON 需 { $ms } 毫秒，加载是它的 { $ratio } 倍
bench-frame = 每帧      { $spread }
bench-seek = 跳转      { $spread }
bench-full-frame = 完整帧    { $spread }，{ $quads } 个四边形
bench-xray-frame = 透视帧    { $spread }
bench-gpu = GPU       { $ms } 毫秒，至多 { $calls } 次绘制，{ $adapter }
bench-memory = 内存峰值  加载时 { $mb } MB
