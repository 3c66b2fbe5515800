## General

verbatim = { $text }
in-file = { $file }: { $cause }
error-in-row = line { $row }: { $cause }
level-note = note
level-warning = warning
level-error = error
yes = yes
no = no
at-beat = beat { $beat }
line-numbered = line { $line }
line-named = line { $line } “{ $name }”
layer-numbered = layer { $layer }
note-count = { $count ->
        [one] 1 note
       *[other] { $count } notes
    }
bad-time = “{ $text }” is not a time. Write seconds (83.5 or 1:23.5), a beat (b128 or 128:1/4) or a combo (c500)
combo-too-high = the chart never reaches a combo of { $combo }, because its full combo is { $full }

## Limits

over-limit = this is past the limit of { $limit } { $what }
limit-bytes = bytes for this kind of file
limit-package-bytes = bytes read from one package
limit-files = files in a zip
limit-lines = judge lines
limit-layers = event layers on a line
limit-notes = notes
limit-events = events in one list
limit-control-keys = keys in one control
limit-records = objects or commands in a chart
limit-text = characters in one text
limit-pixels = pixels in one picture
limit-total-pixels = pixels in all pictures together
limit-gif-frames = frames in a GIF
limit-seconds = seconds
limit-fonts = fonts
limit-videos = videos
limit-path-depth = parts in a path
limit-searched-folders = folders searched for a chart
limit-nested-zips = zips inside one another
limit-search-bytes = bytes read while searching for a chart
bug-with-log = phiscope has run into a bug of its own ({ $detail }). Please report it, and attach the log file { $file }
bug-without-log = phiscope has run into a bug of its own ({ $detail }). Please report it. No log file could be written
