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

how-to-open = 把谱面拖到这里，或按 { $key } 打开
drop-here = 松开以打开谱面、谱面包或皮肤
menu-open = 打开
menu-file = 谱面或谱面包…
menu-folder = 文件夹…
menu-reload = 重新加载
menu-tour = 演示谱面
menu-charts = 本谱面包中
menu-recent = 最近打开
menu-more = 更多
open-title = 打开谱面
open-filter = 谱面和谱面包
open-filter-all = 所有文件
no-file-dialog = 无法打开文件对话框{ $system ->
        [linux] ，因为它需要 xdg-desktop-portal 或 zenity。
       *[other] 。
    }请直接把谱面拖进窗口。
button-help = 帮助
button-settings = 设置
button-inspector = 属性
button-findings = 问题
button-xray = 透视
button-effects = 特效
key-is = 快捷键：{ $key }
loading-chart = 正在读取 { $file }…
loading-pictures = 正在解码图片…
loading-sound = 正在解码音乐…
reloaded = 已重新加载
error-title = 无法读取谱面
error-keeps-last = 画面仍是上一次读取成功的谱面。按 { $key } 关闭此提示。
error-advice = 改好并保存后会自动打开。也可以拖入别的谱面，或按 { $key }。
effects-on = 着色器特效已开启
effects-off = 着色器特效已关闭
offset-trial = 正在微调延迟：{ $value } 毫秒（原为 { $loaded }）。{ $advice }
offset-trial-with-info = 正在微调延迟：{ $value } 毫秒（原为 { $loaded }），其中 { $info } 毫秒来自 info.yml。{ $advice }
keep-offset-rpe = 若要保留，请在 RPE 中把延迟填为 { $value }。
keep-offset-pec = 若要保留，请把 PEC 文件的第一行改为 { $value }。
keep-offset-official = 若要保留，请把谱面文件中的 offset 改为 { $value }（单位为秒）。
band-alpha = 负透明度
band-speed = 负流速
copied = 已复制：{ $command }
saved = 已保存 { $file }
export-needs-loop = 请先设置循环：先标记起点，再标记终点。
exporting = 正在导出循环片段… 按 { $key } 取消
frame-times-rate = 每秒 { $rate } 帧，CPU { $cpu } 毫秒
frame-times-load = { $quads } 个四边形，{ $calls } 次绘制
setting-music = 音乐音量
setting-hits = 打击音效
setting-latency = 设备延迟
setting-latency-hint = 画面比声音快时请调高设备延迟。蓝牙耳机约需 200 毫秒。
setting-skin = 皮肤
setting-skin-reset = 改用内置皮肤
setting-skin-hint = 内置。打开或拖入 Phira 资源包即可更换
finding-toast = { $place }：{ $finding }

## RPE, Phira or both

cli-phira-aspect = 单独指定 Phira 画面的宽高比。默认同 --aspect，未指定则用谱面包自己的
rules-both = 对比
rules-rpe-tip = 按 RPE 的规则播放谱面。
rules-phira-tip = 按 Phira 的规则播放谱面。
rules-both-tip = 并排显示 RPE 和 Phira，并标出不同之处。
inspect-stage-tip = 显示这个画面中的数值：{ $stage }。
aspect-tip = 选择 { $stage } 画面的宽高比。
aspect-of-package = 谱面包设定
aspect-of-phira = Phira 默认
aspect-of-rpe = 同 RPE
aspect-phone = 手机
aspect-tablet = 平板
loading-phira = 正在按 Phira 的规则读取谱面…
marks-none = 此刻没有差异
marks-count = 已标出 { $count } 处差异
marks-more = 这里还有 { $count } 处。
mark-note = { $line } 的音符 { $index }
mark-and-more = { $mark }，另有 { $count } 处
refusal-title = Phira 无法游玩此谱面
refusal-link = 打开问题列表 ›
refusal-link-more = 另有 { $count } 条，见问题列表 ›

## The inspector

## Keys

help-title = 快捷键
help-mouse = 点击或拖动时间轴可定位，滚轮按网格步进。点击音符或判定线可查看详情。
key-play = 播放或暂停
key-second = 前后 1 秒（Shift：5 秒）
key-grid = 上一条或下一条网格线
key-division = 每拍的网格线数
key-frame = 前后一帧并暂停
key-note = 上一个或下一个音符
key-finding = 上一个或下一个问题（或改动）
key-ends = 开头、结尾
key-go-to = 跳到时间、拍数或连击数
key-rate = 减速、加速、原速
key-loop = 循环：设 A、设 B、清除
key-mute = 静音
key-offset = 微调延迟：减 5、加 5 毫秒
key-open = 打开、重新加载
key-rules = 在 RPE 和 Phira 之间切换
key-both = 并排对比 RPE 和 Phira
key-xray = 透视（Shift：图例）
key-inspector = 属性面板
key-findings = 问题列表
key-zoom = 缩小、放大、复位
key-hud = 游戏界面（HUD）
key-effects = 着色器特效
key-aspect = 宽高比
key-copy = 复制打开此刻的命令
key-screenshot = 保存截图
key-clip = 把循环片段导出为视频
key-settings = 音量与设备延迟
key-frame-times = 帧耗时
key-help = 本帮助
key-fullscreen = 全屏、关闭浮层
key-quit = 退出
bug-title = 程序出错了
bug-advice = 你的谱面没有被改动。按 { $key } 关闭此提示。
advice-with-key = { $advice }（快捷键：{ $key }）
help-log = 反馈问题时，请附上这份日志：{ $file }
export-needs-media = 谱面仍在加载，请等加载完成后再导出片段。
offset-trial-ended = 延迟已恢复为谱面自己的 { $loaded } 毫秒。

## Comparing versions

cli-only = 与 --against 同用：起初只显示这个版本，按键可切换到另一个
menu-compare = 对比版本…
menu-compare-tip = 查看谱面和较早的版本相比改了什么。
compare-title = 选择要对比的版本
compare-previous = 上次保存前的版本
compare-first = 刚打开时的版本
compare-file = 其他文件…
compare-autosaves = RPE 的自动保存
compare-no-autosaves = 谱面旁边没有 RPE 的自动保存。
compare-stop = 结束对比
cannot-compare = 无法对比这个版本。{ $cause }
age-now = 刚刚
age-minutes = { $minutes } 分钟前
age-hours = { $hours } 小时 { $minutes } 分钟前
age-days = { $days } 天前
version-first = 刚打开时
version-previous = 上次保存前
version-old = 旧版
version-new = 新版
version-both = 并排
version-old-tip = 只显示旧版，声音仍是新版的。
version-new-tip = 只显示新版。
version-both-tip = 并排显示两个版本。
loading-old = 正在读取旧版…
button-changes = 改动
changes-tip = 列出改动，点击即可跳转。
changes-count = { $count } 处改动
changes-hint = 选一个较早的版本，这里会列出之后的改动。
changes-keys = 点击即可跳转。快捷键：{ $keys }
changes-pending = 仍在对比两个版本…
no-more-changes = 这个方向上没有更多改动了。
change-throughout = 全曲
change-kind-added = 新增
change-kind-removed = 删除
change-kind-moved = 移动
change-kind-changed = 修改
change-toast = { $number }/{ $count }：{ $change }
reloaded-with-changes = 已重新加载：{ $changes }
reloaded-the-same = 已重新加载，播放效果没有变化。
toast-link = 去看看（{ $key }）›
no-saved-change = 上次保存没有可以跳转的改动。
copied-without-old = 已复制（旧版不在文件里，所以命令不含对比）：{ $command }
key-saved-change = 跳到上次保存的改动
key-versions = 切换旧版和新版（Shift：并排）
key-changes = 改动列表
