## The X-ray's legend

legend-negative-alpha = 隐藏：负透明度
legend-visible-time = 隐藏：未到可视时间
legend-covered = 隐藏：被遮罩
legend-transparent = 隐藏：完全透明
legend-attached = 隐藏：判定线绑定了 UI
legend-culled = 隐藏：Phira 认为太远
legend-reversed-hold = Hold 随尾部出现
legend-missing-body = 没有中段的 Hold
legend-fake = 假音符
legend-negative-line = 负透明度的线
legend-transparent-line = 透明度为 0 的线
legend-backward = 负流速
legend-off-stage = 线在画面外
legend-forward = 流向
legend-still = 流速为 0
legend-front = 线的正面
legend-empty = 透视：此刻没有隐藏的内容
legend-more = 还有 { $count } 项…
