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
bad-time = “{ $text }” is not a time. Write seconds (83.5 or 1:23.5), a beat (b128 or b128:1/4) or a combo (c500)
combo-too-high = the chart has no combo { $combo }: its full combo is { $full }

## Limits

over-limit = past the limit of { $limit } { $what }
limit-bytes = bytes for such a file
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
limit-samples = samples of sound
limit-fonts = fonts
limit-effects = effects
limit-videos = videos
limit-shaders = different shaders
limit-uniforms = uniforms in a shader
limit-nesting = levels of nesting
limit-shader-size = tokens in a shader, once its macros and calls are expanded
limit-shader-statement = tokens in one statement
limit-shader-branches = “else” branches in a shader
limit-shader-array = bytes in one array

## Reading charts

file-empty = the file is empty
not-a-chart = this is not an RPE, PEC or official chart, nor a zip of one
json-error = line { $line }, column { $column }: { $cause }
json-error-at-path = { $path } (line { $line }, column { $column }): { $cause }
json-cut-short = the JSON ends too early. The file may not have been saved whole
json-syntax = not valid JSON: { $detail }
expected-number = a number
expected-numbers = a list of numbers
expected-text = a string
expected-list = a list
expected-object = an object
not-a-number = “{ $text }” is not a number
field-missing = “{ $field }” is missing
no-tempo = the chart has no tempo: { $list } is missing or empty
bad-tempo = { $path } is { $bpm }, but a tempo must be above 0
official-version = formatVersion is { $version }, and only 1 and 3 can be read
pec-too-few = the command needs more numbers
pec-bad-line = { $number } is not a line number
pec-unknown-command = “{ $text }” is not a PEC command
pec-no-note = # and & must follow a note
csv-no-header = no header row has a Chart column
extra-entry-skipped = extra.json: { $entry } is skipped: { $cause }

## Packages and media

file-not-found = no such file
file-outside = the path leads outside the package
file-damaged = the file is damaged
file-ignored = { $file } is ignored: { $cause }
value-ignored = A value in { $file } is ignored: { $cause }
zip-unreadable = the zip cannot be read. It may be cut short, have a password or use a rare compression ({ $detail })
no-chart-in-package = there is no RPE, PEC or official chart in it
chart-not-in-package = it has no chart called “{ $name }”. It has: { $charts }
several-charts = The package has several charts ({ $charts }), so { $name } was opened. Choose another with --chart NAME, or in the Open menu.
info-not-applied = The info file is not applied, since the folder has several charts and it names none. Give it the chart's name, { $name }, or open the folder.
named-chart-absent = The info file names the chart { $absent }, which is missing or empty, so { $name } was opened.
more-warnings = { $count } more like these. `phiscope check` lists them all.
picture-undecodable = not a picture that can be read ({ $detail })
sound-undecodable = not an MP3, Ogg Vorbis, WAV, FLAC or AAC that can be read ({ $detail })
illustration-missing = No illustration: { $file }: { $cause }.
song-missing = No music: { $file }: { $cause }.
no-song = No music: the chart names no song.
texture-missing = Texture { $file }: { $cause }. A placeholder is drawn. Add the file, or correct the name.
hit-sound-missing = Hit sound { $file }: { $cause }. The usual sound plays. Add the file, or correct the name.
font-missing = Font { $file }: { $cause }. The default font is used.
font-lacks-characters = No font here has the characters “{ $characters }”. Install one for that script, such as Noto Sans CJK.
shader-skipped = Shader { $file } is skipped: { $cause }.
shader-unknown = there is no built-in effect of that name, and a file's path must start with /
shader-no-main = it has no main function
shader-unsupported-input = “{ $declaration }” is not an input that a shader can have
video-skipped = Video { $file } is skipped: { $cause }.
skin-bad-option = { $key } is missing, or does not fit its picture
ffmpeg-missing = ffmpeg was not found. Install it (Windows: `winget install ffmpeg`; macOS: `brew install ffmpeg`; Debian and Ubuntu: `sudo apt install ffmpeg`) so that it is on the PATH
ffmpeg-failed = ffmpeg failed: { $detail }
ffmpeg-stopped = ffmpeg stopped before the last frame

## Devices and output

no-adapter = no graphics adapter works. Update the graphics driver, or on Linux install a software one: `sudo apt install libvulkan1 mesa-vulkan-drivers`. `state`, `info` and `check` need none. ({ $detail })
no-display = no window can be opened. Run phiscope on a desktop (X11 needs libxkbcommon-x11-0, libxcursor1 and libxi6) or under `xvfb-run`, or use `phiscope frame` or `phiscope export`, which need no display. ({ $detail })
gpu-failed = the GPU failed: { $detail }
surface-lost = the window's surface was lost
size-too-large = this adapter draws at most { $largest } pixels to a side
no-sound-device = No sound device, so playback follows the wall clock. ({ $detail })
sound-device-lost = The sound device was lost, so playback follows the wall clock. ({ $detail })
cannot-write = cannot write { $file }: { $cause }
no-such-folder = its folder does not exist
not-a-plain-file = it is a folder or a device
is-part-of-chart = it is one of the chart's own files
export-empty = there is nothing to export from { $from } to { $to }
export-cancelled = the export was cancelled, and nothing was written
export-time-left = frames, { $time } left
export-done = Wrote { $file }: { $frames ->
        [one] 1 frame
       *[other] { $frames } frames
    } in { $seconds } s.

## Why a note is hidden

explain-hidden = Hidden: { $reason }. { $future }
explain-off-stage = Out of sight: { $reason }. { $future }
explain-appears = Appears at { $time }.
explain-never-appears = It does not appear before it ends at { $time }.
explain-gone = Gone: it ended at { $time }.
explain-shown = Shown. Its hit is at { $time }.
explain-shown-fake = Shown, but fake: it vanishes at { $time } without a hit.
explain-shown-by-tail = Shown whole because its tail is in front of the line, though its head is { $distance } units behind it. The game hides such a hold.
layer-gives = layer { $layer } gives { $value }
because-alpha = line { $line }'s alpha is { $alpha }
because-alpha-layers = line { $line }'s alpha is { $alpha } ({ $shares })
because-visible-time = its visibleTime is { $visible } s, and its hit is { $remaining } s away
because-covered = it is { $distance } units behind line { $line }, which covers what is behind it (the line's speed is { $speed })
because-tail-covered = its tail is { $distance } units behind line { $line }, which covers what is behind it (the line's speed is { $speed })
because-own-alpha = its own alpha is 0
because-alpha-control = line { $line }'s alphaControl is 0 at its distance of { $distance }
because-off-stage = it is off the stage, at ({ $x }, { $y })

## Findings

finding-and-more = { $finding } (And { $count } more on this line.)
negative-alpha = The line's alpha is negative (down to { $alpha }), which hides the line{ $notes ->
        [0] , but no note on the stage.
        [one] {" "}and 1 note. To keep it showing, use 0.
       *[other] {" "}and { $notes } notes. To keep them showing, use 0.
    }
accidental-negative-alpha = { $easing } undershoots, so the alpha dips to { $alpha } and { $notes ->
        [one] 1 note
       *[other] { $notes } notes
    } will flicker. Use another easing, or keep further from 0.
negative-speed = The line's speed is negative (down to { $speed }){ $notes ->
        [0] , while it has no note on the stage.
        [one] , which moves 1 note backward. If that is not meant, keep the layers' sum at 0 or above.
       *[other] , which moves { $notes } notes backward. If that is not meant, keep the layers' sum at 0 or above.
    }
hold-appears-by-tail = This hold shows whole while its head is behind the line; the game and Phira hide it. Turn the line's cover off, or set holdPartialCover in info.yml.
hold-appears-by-tail-in-phira-too = This hold shows whole while its head is behind the line. Phira agrees, since holdPartialCover is on, but the game hides it.
note-never-visible = This note is never seen before its hit: { $reason }. Show it, or make it fake.
hit-off-stage = This note is hit off the stage, at ({ $x }, { $y }). Move it or its line into view.
notes-overlap = This note lies on note { $other }, at x = { $x }, so a player sees one. Move or delete one of them.
note-before-music = This note comes { $seconds } s before the music starts, so it cannot be hit. Move it, or raise the offset.
note-after-music = This note ends after the music does, at { $end }, so it cannot be played. Move it, or lengthen the song.
reversed-event = This event ends { $seconds } s before it starts, so it jumps to its end value. Swap its times.
reversed-event-dropped = This event ends { $seconds } s before it starts, so it is dropped. Swap its times.
reversed-hold = This hold ends { $seconds } s before it starts, so it has no length. Swap its times.
events-overlap = { $count } events of { $list } overlap, and the later start cuts the earlier off. Shorten one, or move it to another layer.
father-missing = Its father, { $father }, does not exist (the last line is { $last }), so it has none. Set father to a line or to -1.
father-cycle = Its chain of fathers, from line { $father } on, goes round in a circle, so it has none. Set one father in the circle to -1.
bad-note-type = Type { $value } is no kind of note, so it plays as a tap. Use 1 to 4.
bad-easing = easingType { $value } is no easing, so { $used } is used. Use 1 to 29.
bad-bound = { $field } is { $value }, so { $used } is used. Keep it within 0 to 1.
bad-bpm-factor = bpmfactor is { $value }, so 1 is used. Make it above 0.
bad-denominator = This beat has a denominator of 0, so it is taken as beat { $beat }. Give it one above 0.
bad-magnitude = { $field } is too large to compute with, so { $value } is used. Make it smaller.
unsupported-key = The chart uses { $key }, from RPE Next, which is not played here. The preview differs wherever it acts.
stretch-uncounted = The sum of the line's layers is negative here. Its notes were not counted, since that would take too long.
check-too-crowded = This line has too many notes on the stage to watch them all, so the rules about what is seen stopped here.
bad-version = RPEVersion is no number, so the chart plays as one of the oldest versions. Write it as 170 for 1.7.0.
check-too-deep = Notes on { $count ->
        [one] 1 line
       *[other] { $count } lines
    } with more than { $depth } fathers were not watched on the stage, so rules about what is seen skip them.

## Where Phira refuses a chart

phira-not-bare-utf8 = Phira takes this file for another format, since it has a BOM or blanks at its start or is not UTF-8. Save it as UTF-8 without a BOM.
phira-needs-field = Phira refuses a chart where { $field } is missing or null. Write it out.
phira-null-field = Phira refuses null for { $field }. Give it a value, or remove the key.
phira-repeated-key = A key stands twice in this object, which Phira refuses. Remove the first.
phira-needs-number = Phira needs { $field } to be a bare number. Remove the quotes, or replace true and false.
phira-needs-integer = Phira needs { $field } to be a bare integer. Write it with no point, quotes, true or false.
phira-needs-boolean = Phira needs { $field } to be true or false.
phira-out-of-range = { $field } is { $value }, and Phira refuses anything outside { $least } to { $greatest }. Bring it into that range.
phira-needs-beat = Phira needs { $field } to be three integers, the last two not negative, such as [4, 1, 2].
phira-zero-denominator = A beat with a denominator of 0 can crash Phira. Write [a, 0, 1] for a whole beat.
phira-needs-color = Phira needs the colour in { $field } to be three integers from 0 to 255.
phira-needs-four-points = Phira needs bezierPoints to be exactly four numbers.
phira-note-type = Phira refuses note type { $value }. Use 1 to 4.
phira-unknown-ui = Phira refuses attachUI “{ $name }”. Use pause, combonumber, combo, score, bar, name or level, or remove the key.
phira-missing-file = Phira refuses a chart whose file { $file } is missing or cannot be decoded. Add it to the package.
phira-file-spelling = The chart names { $file } but the package has { $found }, which Phira on a phone does not find. Spell them alike.
phira-padded-texture = Texture is empty, or padded with NULs or blanks, so Phira finds no such file. Write the bare name, such as line.png.
phira-bad-father = Phira fails on a father that does not exist or that forms a circle. Correct it, or use -1.
phira-control-extra-key = This control key has an extra field that is not a number, which Phira refuses. Remove it.
phira-empty-later-layer = { $key } is an empty list here and has events in an earlier layer, which crashes Phira. Remove the empty list.
phira-text-overshoot = { $easing } types past the end of the text, which crashes Phira during play. Use an easing that does not overshoot.
phira-uniform-default = Phira takes a commented default only on a float, vec2 or vec4, and { $name } is none. Change its type, or remove the comment.
phira-not-a-gif = This line has gifEvents but its texture is no GIF, which Phira refuses. Remove the events.

## Where Phira plays otherwise

phira-ignores-bpm-factor = Phira ignores bpmfactor { $factor }, so this line plays at other times there. Use 1, and retime the line.
phira-linear-speed = Phira ignores this speed event's easing, so notes lie elsewhere. Set useRpe170Speed: true in info.yml.
phira-eases-old-speed = With useRpe170Speed on, Phira eases this speed event, which is linear in this version of RPE. Set its easing to 1.
phira-unsorted = { $list } is not in order in the file, and Phira does not sort it. Sort it.
phira-overlap = Where events of { $list } overlap, what Phira shows depends on file order and on seeking. Make them only touch.
phira-extrapolates = { $list } starts late, and Phira extends its first event's curve backward to 0 s. Add a constant event at beat 0.
phira-empty-first-layer = { $key } is an empty list in its first layer, so Phira ignores it in all layers. Remove the empty list.
phira-high-easing = Phira plays easingType { $value } as linear. Use 1 to 29.
phira-reversed-bounds = easingLeft is not below easingRight, so Phira uses the whole curve. Put them in order.
phira-hides-hold = Phira hides this hold until its head is in front of the line. Set holdPartialCover: true in info.yml to match RPE.
phira-drops-negative-note = With its default settings Phira does not draw a real note whose own speed is negative. Put it on the other side with a positive speed.
phira-pops-in = yControl is below 1, so in Phira this line's notes pop in partway down the stage. Lower the speed instead.
phira-judders = The line has travelled so far by this note that it judders in Phira. Shorten the stretches of huge speed.
phira-fake-travels-on = On a line with no cover, Phira lets this fake note travel on after its time. Turn the cover on.
phira-two-key-control = Phira ignores { $list }, which has just two keys, the first linear and 1. Add a third key.
phira-size-control-width = In Phira sizeControl changes only a note's width. Set noteUniformScale: true in info.yml for both.
phira-size-control-holds = In Phira sizeControl also changes holds. Move them to a line without it.
phira-uniform-size = With noteUniformScale on, Phira scales this note's height by its size too. Turn the switch off to match RPE.
phira-huge-texture = This textured line has no { $list }, so Phira draws it 675 times too large that way. Add a scale event of 1.
phira-half-length = Phira draws a plain line with scaleXEvents at about half the length, so its ends show sooner. Check it there.
phira-ignores-text = Phira draws this line's texture and ignores its text. Set Texture to line.png.
phira-empty-list-hides-line = { $key } is an empty list, so Phira does not draw this line. Remove the list.
phira-still-gif = Phira shows a GIF with no gifEvents as a still picture. Add gifEvents.
phira-false-counter = These %P% texts are not bare numbers, so Phira shows 0 in their place. Put the words on another line.
phira-ignores-anchor = Phira ignores anchor, and centres this line. Use a father to offset it.
phira-ignores-skew = Phira ignores skewControl, so these notes are not skewed there.
phira-ignores-font = Phira ignores the font { $font } and uses its own. Use a picture if the look matters.
phira-ignores-note-color = Phira ignores a note's color. Write it as tint.
phira-fake-above-one = isFake is above 1, which is real here and fake in Phira. Use 0 or 1.
phira-hides-ui-notes = Phira does not draw the notes of a line with attachUI. Move them to another line.

## The X-ray's legend

legend-negative-alpha = Hidden: negative alpha
legend-visible-time = Hidden: visibleTime
legend-covered = Hidden: behind its line
legend-transparent = Hidden: transparent
legend-reversed-hold = Hold shown by its tail
legend-fake = Fake note
legend-negative-line = Line with negative alpha
legend-transparent-line = Line with alpha 0
legend-front = Front of a line
legend-forward = Flows toward the line
legend-backward = Negative speed: flows away

## The window

how-to-open = Drop a chart here, or press O to open one
drop-here = Drop a chart, a package or a skin
menu-open = Open
menu-file = Chart or package…
menu-folder = Folder…
menu-reload = Reload
menu-tour = The tour
menu-charts = In this package
menu-recent = Recent
open-title = Open a chart
open-filter = Charts and packages
open-filter-all = All files
no-file-dialog = This desktop has no file dialog (it needs xdg-desktop-portal or zenity). Drop a chart on the window instead.
button-help = Help
button-settings = Settings
button-inspector = Inspector
button-findings = Findings
button-xray = X-ray
button-effects = Effects
button-mute = Mute
button-clip = Export clip
button-solo = Solo
button-hide = Hide
key-is = Key: { $key }
loading-chart = Reading { $file }…
loading-pictures = Decoding pictures…
loading-sound = Decoding the song…
reloaded = Reloaded
error-title = The chart cannot be read
error-keeps-last = The last good chart stays on screen. Esc closes this.
error-advice = Save a corrected file and it opens by itself. Or drop another chart here, or press O.
effects-on = Shader effects on
effects-off = Shader effects off
grid-division = Grid 1/{ $division }
zoom-level = Zoom { $percent }%
loop-off = Loop
loop-started = Loop: set B
loop-on = Loop A–B
loop-needs-length = Move to where the loop should end, then press L again.
offset-trial = Trying an offset of { $value } ms (the chart has { $own }). To keep it, type { $value } into RPE.
offset-chip = Offset { $change } ms
show-all-lines = Show all lines
band-alpha = negative alpha
band-speed = negative speed
copied = Copied: { $command }
saved = Saved { $file }
export-needs-loop = Set a loop first: L at its start, and L at its end.
exporting = Exporting the loop… Esc cancels
frame-times-rate = { $rate } frames a second, CPU { $cpu } ms
frame-times-load = { $quads ->
        [one] 1 quad
       *[other] { $quads } quads
    }, { $calls ->
        [one] 1 draw call
       *[other] { $calls } draw calls
    }
go-to-title = Go to
go-to-hint = Seconds, b and a beat, or c and a combo. Enter goes there.
setting-music = Music
setting-hits = Hit sounds
setting-latency = Sound latency
setting-latency-hint = Raise the latency if the picture is ahead of the sound. Bluetooth needs about 200 ms.
setting-skin = Skin
setting-skin-reset = Use the built-in one
setting-skin-hint = Built in. Open or drop a Phira resource pack to change it
findings-pending = Still checking…
findings-search = Filter by rule, line or words
findings-none = Nothing to list.
finding-toast = { $place }: { $finding }
no-more-findings = No more negative stretches or findings that way.

## The inspector

inspector-hint = Click a note or a line on the stage, or pick a line here. The X-ray (X) lets you click hidden notes.
lines-search = Search by number, name or texture
all-lines = All lines
next-note = Its next note
note-title = { $kind } { $index } on line { $line }
go-to-hit = Go to its hit, { $time }
quantity-rotation = Rotation
quantity-alpha = Alpha
quantity-speed = Speed
quantity-floor = Floor
quantity-cover = Cover
quantity-distance = Distance
quantity-tail-distance = Tail distance
quantity-opacity = Opacity
section-plots = { $seconds } s to each side of now
section-layers = Each layer's share
section-events = Events in force
section-fathers = Fathers
section-fathers-turning = Fathers (it turns with its father)
section-now = Now
section-controls = Controls at this distance
section-fields = In the file
event-to-come = beats { $from } to { $to }, still to come
event-running = beats { $from } to { $to }, running
event-over = beats { $from } to { $to }, holding its end value
hold-takes-alpha-only = Of the controls, a hold takes only alpha.
note-path-hint = Its path is drawn on the stage: bold where it shows, faint where it is hidden.

## Keys

help-title = Keys
help-mouse = Click or drag the timeline to scrub. The wheel steps by the grid. Click a note or a line to inspect it.
key-play = Play or pause
key-second = One second (Shift: five)
key-grid = Previous or next grid line
key-division = Grid lines to the beat
key-frame = One frame, and pause
key-note = Previous or next note
key-finding = Negative stretch or finding
key-ends = Start, end
key-go-to = Go to a time, beat or combo
key-rate = Slower, faster, normal
key-loop = Loop: set A, set B, clear
key-mute = Mute
key-offset = Try the offset 5 ms lower, higher
key-open = Open, reload
key-xray = X-ray (Shift: its legend)
key-inspector = Inspector
key-findings = Findings
key-zoom = Zoom out, in, reset
key-hud = HUD
key-effects = Shader effects
key-aspect = Aspect ratio
key-copy = Copy a command for this moment
key-screenshot = Save a screenshot
key-clip = Export the loop as a video
key-settings = Volumes and latency
key-frame-times = Frame times
key-help = This help
key-fullscreen = Full screen, close the overlay
key-quit = Quit

## The command line

cli-about = Previews Phigros fan charts, and says why a note is hidden
cli-examples =
    Examples:
      phiscope                                 Play the built-in tour
      phiscope song.pez --at b128 --xray       Open at beat 128 and show hidden notes
      phiscope check song.pez                  List mistakes, and where Phira will differ
      phiscope export song.pez -o song.mp4     Write a video

    TIME is music time: 83.5, 1:23.5, b128, b128:1/4 (beats) or c500 (combo). F1 in the window lists the keys.
cli-frame = Draw one frame to a PNG. Needs no display
cli-frame-examples =
    Example:
      phiscope frame song.pez --at 1:23.5 --xray -o moment.png
cli-state = Print line poses and note positions, one line of JSON for each time
cli-state-examples =
    Example:
      phiscope state chart.json --at 12 --at b64:1/2 --hidden
cli-info = Print the format, metadata, counts and the files chosen
cli-check = List mistakes, and where Phira will differ
cli-check-examples =
    Examples:
      phiscope check song.pez --all
      phiscope check a.pez b.pez --json --fail-on warning
cli-export = Write an MP4 with sound. Needs ffmpeg
cli-export-examples =
    Example:
      phiscope export song.pez --from b64 --to b96 --aspect 16:9 --size 1920x1080 -o clip.mp4
cli-bench = Time loading, frames and seeks on this machine
cli-completions = Print a completion script for a shell
cli-window-chart = A chart file, a folder, a .pez or a .zip. Without one, the tour plays
cli-chart = A chart file, a folder, a .pez or a .zip
cli-chart-name = Which chart to open, where a package has several
cli-lang = The language. The default follows the system
cli-at = Music time: 83.5, 1:23.5, b128:1/4 or c500
cli-paused = Start paused
cli-log-frames = Print a line of JSON with the timing of each frame
cli-xray = Show hidden notes and invisible lines
cli-no-hud = Leave out combo, score, progress, name and level
cli-no-effects = Leave out extra.json's shader effects
cli-skin = A Phira resource pack, as a zip or a folder
cli-aspect = The screen's shape, such as 16:9, or “info” for the package's own. The default is 3:2
cli-output = The file to write
cli-size = In pixels. The default is 900 high: 1350x900 at 3:2
cli-from = Where the video starts. The default is the song's start
cli-to = Where the video ends. The default is the song's end
cli-fps = Frames a second
cli-hidden = Also list hidden notes, each with its reason
cli-json = Print JSON, which is the same in every language
cli-all = List every finding, not examples of each rule
cli-fail-on = Exit with status 1 on a finding of this level or above
options-before-command = the chart and its options go after the command, as in: phiscope frame CHART --xray
no-chart-given = no chart was given. Usage: phiscope state CHART --at TIME...
bad-language = use en or zh
bad-aspect = write a shape from 1:4 to 8:1, such as 16:9 or 1.5, or “info”
bad-size = write a width and a height, such as 1920x1080
bad-fps = write a number from 1 to 480
check-clean = { $file }: nothing found.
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
check-use-all = --all lists every one.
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
bench-spread = { $p50 } µs (p99 { $p99 })
bench-load = Load          { $ms } ms
bench-scan = Yardstick     { $ms } ms to scan the JSON, so loading takes { $ratio } scans
bench-frame = Frame         { $spread }
bench-seek = Seek          { $spread }
bench-full-frame = Full frame    { $spread }, { $quads ->
        [one] 1 quad
       *[other] { $quads } quads
    }
bench-xray-frame = With X-ray    { $spread }
bench-gpu = GPU           { $ms } ms in at most { $calls ->
        [one] 1 draw call
       *[other] { $calls } draw calls
    }, on { $adapter }
bench-memory = Peak memory   { $mb } MB while loading
