explain-hidden = 已隐藏：{ $reason }。{ $future }
explain-off-stage = 看不到：{ $reason }。{ $future }
explain-appears = 将在 { $time } 出现。
explain-never-appears = 到 { $time } 结束为止都不会出现。
explain-gone = 已消失：它在 { $time } 已结束。
explain-shown = 正常显示。判定时间为 { $time }。
explain-shown-fake = 正常显示，但这是假音符：它在 { $time } 消失，不参与判定。
explain-shown-by-tail = 尾部在判定线正面，所以整条显示，尽管头部还在判定线背面 { $distance } 个单位。游戏本体会隐藏这样的 Hold。
layer-gives = 层级 { $layer } 为 { $value }
because-alpha = { $line } 号线的透明度为 { $alpha }{ $layers ->
        [1] {""}
       *[other] （{ $shares }）
    }
because-visible-time = 它的可视时间为 { $visible } 秒，而距判定还有 { $remaining } 秒
because-alpha-code = { $line } 号线的透明度代码（-100 到 -999 的 ca 或 cf）让它只在判定前 { $visible } 秒显示，而距判定还有 { $remaining } 秒
because-covered = 它在 { $line } 号线后方 { $distance } 个单位，被遮罩挡住（当前流速 { $speed }）
because-tail-covered = 它的尾部在{ $line } 号线后方 { $distance } 个单位，被遮罩挡住（当前流速 { $speed }）
because-own-alpha = 它自身的透明度为 0
because-alpha-control = { $line } 号线的 alphaControl 在距离 { $distance } 处为 0
because-off-stage = 它在画面之外，位于（{ $x }，{ $y }）
