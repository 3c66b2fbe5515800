## The window

how-to-open = or drop one on the window
drop-here = Drop a chart, a package or a skin
menu-open = Open
menu-file = Chart or package…
menu-folder = Folder…
menu-reload = Reload
menu-tour = The tour
menu-charts = In this package
menu-recent = Recent
menu-more = More
open-title = Open a chart
open-filter = Charts and packages
open-filter-all = All files
no-file-dialog = The file dialog could not be opened{ $system ->
        [linux] , because it needs xdg-desktop-portal or zenity.
       *[other] .
    } { $advice }
drop-file-instead = Drop a chart on the window instead.
type-folder-instead = Type the folder's path instead.
button-help = Help
button-settings = Settings
button-inspector = Inspector
button-findings = Findings
button-xray = X-ray
key-is = Key: { $key }
loading-chart = Reading { $file }…
loading-pictures = Decoding pictures…
loading-sound = Decoding the song…
reloaded = Reloaded
error-title = The chart cannot be read
error-keeps-last = The last good chart stays on screen.
error-advice = It opens by itself when you save a corrected file. You can also drop another chart here, or press { $key }.
effects-on = Shader effects on
effects-off = Shader effects off
offset-trial = Trying an offset of { $value } ms instead of { $loaded }. { $advice }
offset-trial-with-info = Trying an offset of { $value } ms instead of { $loaded }, of which info.yml gives { $info }. { $advice }
band-alpha = negative alpha
band-speed = negative speed
copied = Copied: { $command }
saved = Saved { $file }
frame-times-rate = { $rate } frames a second, CPU { $cpu } ms
frame-times-load = { $quads ->
        [one] 1 quad
       *[other] { $quads } quads
    }, { $calls ->
        [one] 1 draw call
       *[other] { $calls } draw calls
    }
setting-music = Music
setting-hits = Hit sounds
setting-latency = Sound latency
setting-latency-hint = Raise the latency if the picture is ahead of the sound. Bluetooth needs about 200 ms.
setting-skin = Skin
finding-toast = { $place }: { $finding }

## RPE, Phira or both

cli-phira-aspect = The aspect ratio of Phira's stage alone. The default is that of --aspect, or else the package's own
rules-both = Both
rules-rpe-tip = Play the chart as RPE does.
rules-phira-tip = Play the chart as Phira will.
rules-both-tip = Show RPE and Phira side by side, and mark what differs.
inspect-stage-tip = Show the values on this stage: { $stage }.
aspect-tip = Choose the shape of the screen for { $stage }'s stage.
aspect-of-package = This package
aspect-of-phira = Phira's default
aspect-of-rpe = As in RPE
aspect-phone = Phone
aspect-tablet = Tablet
loading-phira = Reading the chart by Phira's rules…
marks-none = Nothing differs now
marks-count = { $count ->
        [one] 1 difference
       *[other] { $count } differences
    } marked
marks-more = And { $count } more here.
mark-note = { $line }, note { $index }
mark-and-more = { $mark }, and { $count } more
refusal-title = Phira would refuse this chart
refusal-link = Open the findings ›
refusal-link-more = { $count } more in the findings ›

## The inspector

## Keys

help-title = Keys and mouse
help-mouse = Click a note or a line to inspect it. Drag the timeline to scrub. The wheel zooms over its lanes, and steps by the grid elsewhere.
key-play = Play or pause
key-second = Move one second (five with Shift)
key-grid = Previous or next grid line
key-division = Set the grid lines per beat
key-frame = Pause and move one frame
key-note = Previous or next note
key-finding = Previous or next finding, or change
key-ends = Go to the start or the end
key-go-to = Go to a time, beat or combo
key-rate = Slower, faster or normal speed
key-loop = Start, end or clear a loop
key-mute = Mute
key-offset = Try an offset 5 ms lower or higher
key-open = Open or reload a chart
key-rules = Switch between RPE and Phira
key-both = RPE and Phira side by side
key-xray = X-ray: show what is hidden
key-inspector = Inspector
key-findings = Findings
key-zoom = Zoom out, zoom in or reset
key-hud = HUD
key-effects = Shader effects
key-aspect = Aspect ratio
key-copy = Copy a command for this moment
key-screenshot = Save a screenshot
key-clip = Export the loop at once
key-settings = Settings
key-frame-times = Frame times
key-help = This help
key-fullscreen = Full screen
key-quit = Quit
bug-title = Something went wrong
bug-advice = Your chart has not been changed.
advice-with-key = { $advice } (Key: { $key })
help-log = When you report a bug, please attach this log: { $file }
offset-trial-ended = The offset is the chart's own { $loaded } ms again.

## Comparing versions

cli-only = With --against, show only that version at first. A key flips to the other
menu-compare = Compare
menu-compare-tip = See what has changed since an earlier version of the chart.
compare-title = Choose the version to compare with
compare-previous = The version before the last save
compare-first = The version that was first opened
compare-file = Another file…
compare-autosaves = RPE's autosaves
compare-no-autosaves = There are no autosaves beside this chart.
compare-stop = Stop comparing
cannot-compare = That version cannot be compared. { $cause }
age-now = just now
age-minutes = { $minutes } min ago
age-hours = { $hours } h { $minutes } min ago
age-days = { $days } days ago
version-first = as first opened
version-previous = before the last save
version-old = Old
version-new = New
version-both = Side by side
version-old-tip = Show the old version alone, with the new one's sound.
version-new-tip = Show the new version alone.
version-both-tip = Show the two versions side by side.
loading-old = Reading the old version…
button-changes = Changes
changes-tip = List the changes, and go to them.
changes-count = { $count ->
        [0] No changes
        [one] 1 change
       *[other] { $count } changes
    }
changes-hint = Choose an earlier version, and this lists what has changed since.
changes-keys = Click a change to go there. Keys: { $keys }
changes-pending = The versions are still being compared…
no-more-changes = There are no more changes in that direction.
change-throughout = Throughout
change-kind-added = added
change-kind-removed = removed
change-kind-moved = moved
change-kind-changed = changed
change-toast = { $number } of { $count }: { $change }
reloaded-with-changes = Reloaded: { $changes }
reloaded-the-same = Reloaded. Nothing plays differently.
toast-link = { $label } ({ $key }) ›
no-saved-change = The last save has no change to go to.
copied-without-old = Copied, without the old version, which is not in a file: { $command }
key-saved-change = Go to what the last save changed
key-versions = Old or new version (both with Shift)
key-changes = List of changes
open-invitation = Open a chart…
menu-open-tip = Open a chart, a folder or a recent one.
menu-file-tip = Choose a .pez, a .zip, a .json or a .pec.
menu-folder-tip = Choose a chart's folder, such as one in RPE's Resources.
menu-reload-tip = Read the chart again. That also happens whenever you save it.
menu-tour-tip = Play the built-in chart that shows what phiscope does.
recent-tip = Open { $file }
recent-tip-at = Open { $file } at { $time }, where you left it
menu-more-tip = The controls for which the window is too narrow.
menu-view = View
menu-view-tip = Zoom, steps, the HUD, the skin, the language, full screen and the settings.
menu-export = Export
menu-export-tip = Export a video or a GIF, or save or copy a picture.
menu-zoom = Zoom
zoom-out-tip = Zoom out, to see what lies off the stage.
zoom-in-tip = Zoom back in.
zoom-reset-tip = Show the stage at its full size.
menu-step = Step
step-frame = One frame
step-grid = Grid line
step-second = One second
step-five-seconds = Five seconds
step-note = Note
step-finding = Finding or change
step-ends = Start or end
step-back-tip = Go back: { $step }
step-forward-tip = Go forward: { $step }
hud-tip = Show the combo, the score, the progress and the title.
effects-tip = Apply the shader effects of extra.json.
legend-tip = While the X-ray is on, explain its marks under the stage.
menu-all-lines = Show all lines
menu-all-lines-tip = End a solo, and bring back the lines that you hid.
fullscreen-tip = Switch to full screen and back.
frame-times-tip = Show how long each frame takes.
menu-settings = Settings…
settings-tip = Set the volumes, the sound's latency, the skin and the language.
xray-tip = Show the notes and the lines that are hidden, and why.
button-findings-tip = List the chart's problems, and where Phira differs.
button-inspector-tip = Explain the selected note or line, or list the lines.
help-tip = List the keys, and what the mouse does.
screenshot-tip = Save the stage as a PNG in Pictures, or else in the home folder.
copy-picture-tip = Copy the stage to the clipboard, to paste into a chat.
copy-command-tip = Copy a command line that opens the chart at this moment.
picture-copied = The picture is on the clipboard.
setting-language = Language / 语言
language-name = English
language-of-system = As the system
skin-built-in = Built-in
skin-built-in-tip = Use phiscope's own notes and sounds.
skin-choose = Phira resource pack…
skin-choose-tip = Choose a resource pack's zip. You can also drop it, or its folder, on the window.
skin-title = Choose a Phira resource pack
skin-filter = Resource packs
help-playing = Playing
help-moving = Moving
help-stage = The stage
help-reviewing = Reviewing
help-files = Opening and sharing
help-window = The window
key-legend = The X-ray's legend
key-copy-picture = Copy the picture
key-escape = Close a menu or a panel
notices-more = { $count } more
notice-close = Close
compare-heading = Compare the chart with
compare-choice-tip = Show that version beside the chart, and list what has changed since.
toast-go-there = Go there
toast-next = Next
last-save-chip = { $count ->
    [one] Saved 1 change ›
   *[other] Saved { $count } changes ›
    }
last-save-tip = Go to the next change of the last save: { $changes }.
no-song-chip = No song
no-sound-chip = No sound
key-export = Export a video or a GIF
menu-export-video = Video or GIF…
menu-export-video-tip = Choose the range, the size and the look, and export a clip. It needs ffmpeg.
