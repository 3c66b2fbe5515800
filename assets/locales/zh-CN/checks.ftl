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
reversed-command = 这条 { $command } 指令的结束比开始早 { $seconds } 秒，会直接跳到目标值。请交换两个拍数。
reversed-event-dropped = 这个事件的结束比开始早 { $seconds } 秒，已被丢弃。请交换两个时间。
reversed-hold = 这条 Hold 的结束比开始早 { $seconds } 秒，长度为 0。请交换两个时间。
events-overlap = { $list } 中有 { $count } 个事件重叠，后开始的会打断先开始的。请缩短其一，或移到另一层。
father-missing = 父线 { $father } 不存在（最后一条是 { $last }），按无父线处理。请把 father 改为有效编号或 -1。
father-cycle = 从判定线 { $father } 起父线构成循环，按无父线处理。请把循环中某条线的 father 改为 -1。
bad-note-type = { $value } 不是有效的音符类型，按 Tap 处理。请用 1 到 4。
bad-easing = easingType { $value } 不是有效的缓动，按 { $used } 处理。请用 1 到 29。
bad-easing-pec = 这条 { $command } 指令的缓动 { $value } 不存在，按 { $used } 处理。请把最后一个参数改为 1 到 29。
bad-bound = { $field } 为 { $value }，按 { $used } 处理。请保持在 0 到 1 之间。
bad-bpm-factor = bpmfactor 为 { $value }，按 1 处理。请改为大于 0 的值。
bad-denominator = 这个拍数的分母为 0，按第 { $beat } 拍处理。请改用大于 0 的分母。
bad-magnitude = { $field } 过大，无法计算，按 { $value } 处理。请改小。
unsupported-key = 谱面使用了 RPE Next 的 { $key }，这里暂不支持，预览在它生效处会有出入。
unsupported-official-key = 谱面使用了 { $key }，这里暂不支持，预览在它生效处会有出入。
stretch-uncounted = 这里判定线各层之和为负。因耗时过长，未统计受影响的音符。
check-too-crowded = 这条判定线同屏音符过多，无法全部追踪，可见性相关的规则在此中止。
bad-version = RPEVersion 不是数字，按最早的版本处理。1.7.0 请写作 170。
check-too-deep = 有 { $count } 条判定线的父线超过 { $depth } 层，未追踪其音符在画面中的情况，可见性相关的规则已跳过它们。

## Where Phira refuses a chart

phira-not-bare-utf8 = 文件开头有 BOM 或空白，或不是 UTF-8，Phira 会误判格式。请另存为不带 BOM 的 UTF-8。
phira-official-version = Phira 不接受 formatVersion { $version }。请改为 3，播放效果相同。
phira-invalid-yaml = info.yml 第 { $row } 行不是有效的 YAML，Phira 会拒绝加载。每行请写成“键: 值”，不要缩进。
phira-invalid-yaml-value = info.yml 第 { $row } 行不是有效的 YAML，Phira 会拒绝加载，这里按原文读取 { $key }。请在键后使用英文冒号加空格，并给文本加上英文引号。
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
phira-not-a-gif = 这条判定线有 gifEvents，但贴图不是 GIF，Phira 会拒绝加载。请删去这些事件。

## Where Phira plays otherwise

phira-ignores-bpm-factor = Phira 会忽略 bpmfactor { $factor }，这条线的时间将全部不同。请改为 1 并重新排布时间。
phira-linear-speed = Phira 会忽略这个流速事件的缓动，音符位置将不同。请在 info.yml 中设置 useRpe170Speed: true。
phira-eases-old-speed = 开启 useRpe170Speed 后 Phira 会对这个流速事件应用缓动，而此版本 RPE 中它是线性的。请把缓动改为 1。
phira-unsorted = 文件中的 { $list } 没有按顺序排列，而 Phira 不会排序。请排好顺序。
phira-unsorted-pec = 文件第 { $row } 行的 { $command } 指令，拍数早于第 { $previous } 行的那条。Phira 不会给它们排序，音符位置将不同。请按拍数先后排列。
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
