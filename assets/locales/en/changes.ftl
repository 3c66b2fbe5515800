change-field = { $field } { $old } → { $new }
change-field-line = line
change-field-beat = beat
change-field-length = length in beats
change-none = none
change-note-added = Line { $line } has a new { $kind } at beat { $beat }, x { $x }.
change-note-removed = Line { $line }'s { $kind } at beat { $beat }, x { $x } was removed.
change-note-moved = Line { $line }'s { $kind } at beat { $beat } was moved: { $fields }.
change-note-changed = Line { $line }'s { $kind } at beat { $beat } was changed: { $fields }.
change-line-added = Line { $line } was added, with { $notes ->
        [0] no notes
        [one] 1 note
       *[other] { $notes } notes
    }.
change-line-removed = The old line { $line } was removed, with { $notes ->
        [0] no notes
        [one] 1 note
       *[other] { $notes } notes
    }.
change-line-changed = Line { $line } was changed: { $fields }.
change-events = Line { $line }'s { $lists } play differently between beats { $from } and { $to }.
change-offset = The offset went from { $old } ms to { $new } ms.
change-tempo = The tempo at beat { $beat } went from { $old } to { $new } BPM.
change-file-added = { $file } was added.
change-file-removed = { $file } was removed.
change-file-changed = { $file } has changed.
change-info = { $file } was changed: { $fields }.
summary-offset = offset changed
summary-tempo = tempo changed
summary-events = { $count ->
        [one] events changed
       *[other] events changed in { $count } places
    }
summary-many-lines = { $count } lines
summary-lines = lines { $lines }
summary-beat = beat { $beat }
summary-beats = beats { $from } to { $to }
summary-files-added = { $count ->
        [one] 1 file added
       *[other] { $count } files added
    }
summary-files-removed = { $count ->
        [one] 1 file removed
       *[other] { $count } files removed
    }
summary-files-changed = { $count ->
        [one] 1 file changed
       *[other] { $count } files changed
    }
summary-lines-added = { $count ->
        [one] 1 line added
       *[other] { $count } lines added
    }
summary-lines-removed = { $count ->
        [one] 1 line removed
       *[other] { $count } lines removed
    }
summary-lines-changed = { $count ->
        [one] 1 line changed
       *[other] { $count } lines changed
    }
summary-notes-added = { $count ->
        [one] 1 note added
       *[other] { $count } notes added
    }
summary-notes-removed = { $count ->
        [one] 1 note removed
       *[other] { $count } notes removed
    }
summary-notes-moved = { $count ->
        [one] 1 note moved
       *[other] { $count } notes moved
    }
summary-notes-changed = { $count ->
        [one] 1 note changed
       *[other] { $count } notes changed
    }
cli-diff = List what plays differently in two versions of a chart
cli-diff-old = The earlier version: a chart file, a folder, a .pez or a .zip
cli-diff-new = The later version
cli-diff-all = List every change, and do not group them by passage
diff-same = The two versions play the same.
diff-total = { $count ->
        [one] 1 change.
       *[other] { $count } changes.
    }
diff-use-all = Use --all to list each one.
caption-old = Old: { $name }
caption-new = New: { $name }
cli-against = Show an earlier version of the chart beside it, and mark what changed
against-with-both = --against and --rules both each take two stages. Leave one of them out
change-line-was = { $change } That was line { $line } before.
summary-line = line { $line }
change-at-most = { $change } The greatest change is { $old } → { $new }.
