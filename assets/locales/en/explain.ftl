explain-hidden = Hidden: { $reason }. { $future }
explain-off-stage = Out of sight: { $reason }. { $future }
explain-appears = It appears at { $time }.
explain-never-appears = It does not appear before it ends at { $time }.
explain-gone = Gone: it ended at { $time }.
explain-shown = Shown: it is hit at { $time }.
explain-shown-fake = Shown, but fake: it vanishes at { $time } without being hit.
explain-shown-by-tail = The whole hold is shown because its tail is in front of the line, though its head is { $distance } units behind it. The game hides such a hold.
layer-gives = layer { $layer } gives { $value }
because-alpha = line { $line }'s alpha is { $alpha }{ $layers ->
        [1] {""}
       *[other] {" "}({ $shares })
    }
because-visible-time = its visibleTime is { $visible } s, and its hit is { $remaining } s away
because-alpha-code = line { $line }'s alpha code (a ca or cf of -100 to -999) shows it only { $visible } s before its hit, which is { $remaining } s away
because-covered = it is { $distance } units behind line { $line }, which covers what is behind it (the line's speed is { $speed })
because-tail-covered = its tail is { $distance } units behind line { $line }, which covers what is behind it (the line's speed is { $speed })
because-own-alpha = its own alpha is 0
because-alpha-control = line { $line }'s alphaControl is 0 at its distance of { $distance }
because-off-stage = it is off the stage, at ({ $x }, { $y })
