cli-about = Previews Phigros fan charts, and says why a note is hidden
cli-examples =
    Examples:
      phiscope                                 Play the built-in tour
      phiscope song.pez --at b128 --xray       Open at beat 128 and show hidden notes
      phiscope check song.pez                  List mistakes, and where Phira will differ
      phiscope export song.pez -o song.mp4     Write a video

    TIME is music time: 83.5, 1:23.5, b128, 128:1/4 (beats) or c500 (combo). F1 in the window lists the keys.
cli-frame = Draw one frame to a PNG, JPEG or WebP file, with no need for a display
cli-frame-examples =
    Examples:
      phiscope frame song.pez --at 1:23.5 --xray -o moment.png
      phiscope frame song.pez --at b128 --rules both -o both.png
cli-state = Print the positions of lines and notes, as one line of JSON for each time
cli-state-examples =
    Example:
      phiscope state chart.json --at 12 --at b64:1/2 --hidden
cli-info = Print the chart's format, its metadata, its counts and the files that were chosen
cli-check = List mistakes, and where Phira will differ
cli-check-examples =
    Examples:
      phiscope check song.pez --all
      phiscope check a.pez b.pez --json --fail-on warning
cli-export = Write an MP4 or a WebM with sound, or a GIF, using ffmpeg
cli-export-examples =
    Examples:
      phiscope export song.pez --from b64 --to b96 --aspect 16:9 --size 1920x1080 -o clip.mp4
      phiscope export song.pez --rules phira --aspect info -o phone.mp4
      phiscope export song.pez --from 1:20 --to 1:25 --xray -o chat.gif
cli-bench = Measure the speed of loading, frames and seeks on this machine
cli-completions = Print a completion script for a shell
cli-window-chart = A chart file, a folder, a .pez or a .zip. Without one, the tour plays
cli-chart = A chart file, a folder, a .pez or a .zip
cli-chart-name = Which chart to open, if the package has several
cli-lang = The language. The default follows the system
cli-at = Music time: 83.5, 1:23.5, 128:1/4 or c500
cli-paused = Start paused
cli-log-frames = Print a line of JSON with the timing of each frame
cli-rules-or-both = Whose rules play the chart. “both” shows two stages side by side, and marks what differs. The default is rpe
cli-xray = Show hidden notes and invisible lines
cli-no-hud = Leave out the combo, score, progress bar, name and level
cli-no-effects = Leave out extra.json's shader effects
cli-bench-size = The size of a frame in pixels, whose shape the stage takes. The default is 1350x900
cli-bench-at = Time only the ten frames from this music time, and not the whole chart
cli-skin = A Phira resource pack, as a zip or a folder
cli-aspect = The screen's aspect ratio, such as 16:9, or “info” for the package's own. The default is 3:2
cli-size = The size in pixels. The default is 900 pixels high, which is 1350x900 at 3:2
cli-from = Where the video starts. The default is the song's start
cli-to = Where the video ends. The default is the song's end
cli-fps = The number of frames per second. The default is 60, and 25 for a GIF
cli-hidden = Also list hidden notes, each with the reason why it is hidden
cli-json = Print JSON, which is the same in every language
cli-all = Show the full list instead of one example of each cause. Repeats of a mistake on one line may be counted instead of listed
cli-fail-on = Exit with status 1 if there is a finding of this level or above
options-before-command = the chart and its options go after the command, as in: phiscope frame CHART --xray
no-chart-given = no chart was given. Usage: phiscope state CHART --at TIME...
bad-language = use en or zh
bad-aspect = write an aspect ratio from 1:4 to 8:1, such as 16:9 or 1.5, or “info”
bad-size = write a width and a height, such as 1920x1080
bad-fps = write a number from 1 to 480
check-clean = { $file }: no problems found.
check-summary = { $file }: { $errors ->
        [one] 1 error
       *[other] { $errors } errors
    }, { $warnings ->
        [one] 1 warning
       *[other] { $warnings } warnings
    }, { $notes ->
        [one] 1 note
       *[other] { $notes } notes
    }.
check-use-all = Add --all to see { $count } more.
info-name = Name
info-level = Level
info-charter = Charter
info-composer = Composer
info-illustrator = Illustrator
info-format = Format
info-lines = Lines
info-notes = Notes
info-note-count = { $count } ({ $fakes } fake)
info-duration = Duration
info-offset = Offset
info-extra = { $effects ->
        [one] 1 effect
       *[other] { $effects } effects
    }, { $videos ->
        [one] 1 video
       *[other] { $videos } videos
    }
info-chart = Chart
info-music = Music
info-illustration = Illustration
info-none = none found
bench-percentiles = { $p50 } µs (p99 { $p99 })
bench-load = Load          { $ms } ms
bench-scan = Yardstick     { $ms } ms to scan the JSON, so loading takes { $ratio } scans
bench-frame = Frame         { $times }
bench-seek = Seek          { $times }
bench-full-frame = Full frame    { $times }, { $quads ->
        [one] 1 quad
       *[other] { $quads } quads
    }
bench-xray-frame = With X-ray    { $times }
bench-gpu = GPU           { $ms } ms in at most { $calls ->
        [one] 1 draw call
       *[other] { $calls } draw calls
    }, on { $adapter }
bench-finished-frame = Finished      { $ms } ms for the CPU and the GPU together, at { $size }
bench-memory = Peak memory   { $mb } MB while loading
cli-output-picture = The picture to write: .png, .jpg or .webp
cli-output-video = The video to write: .mp4, .webm or .gif
no-file-matches = no file matches { $pattern }
cli-rules = Whose rules play the chart. The default is rpe
phira-would-refuse = Phira would refuse this chart. { $reason }
more-refusals = Phira has { $count ->
        [one] 1 more reason
       *[other] { $count } more reasons
    } to refuse it, which “phiscope check” lists.
info-kinds = Real notes
info-kind-counts = Tap { $taps }, Hold { $holds }, Flick { $flicks }, Drag { $drags }
info-densest = Densest
info-densest-second = { $notes } in the second from { $time }
cli-ignore = Leave out this rule. Give it again, or use commas, for more
bad-rule = there is no such rule. The rules are { $rules }
cli-quality = low, medium, high or best, or x264's CRF from 1 (best) to 51. The default is high, which is 18
cli-encoder = What encodes an MP4: x264, nvenc, qsv, amf, videotoolbox, or auto for any hardware. One that does not work gives way to x264, the default
bad-quality = write low, medium, high, best, or a number from 1 to 51
bad-encoder = write one of these: { $names }
