## Findings

finding-and-more = { $finding } (And { $count } more like it.)
negative-alpha = The line's alpha is negative (down to { $alpha }), which hides the line{ $notes ->
        [0] {" "}but none of the notes on the stage.
        [one] {" "}and 1 note. To keep the note visible, use an alpha of 0.
       *[other] {" "}and { $notes } notes. To keep the notes visible, use an alpha of 0.
    }
accidental-negative-alpha = { $easing } undershoots, so the alpha dips to { $alpha } and { $notes ->
        [one] 1 note
       *[other] { $notes } notes
    } will flicker. Use another easing, or keep the values further from 0.
negative-speed = The line's speed is negative (down to { $speed }){ $notes ->
        [0] , but none of its notes is on the stage.
        [one] , which moves 1 note backward. { $advice }
       *[other] , which moves { $notes } notes backward. { $advice }
    }
keep-speed-sum = If you did not intend this, keep the sum of the layers at 0 or above.
keep-speed-value = If you did not intend this, keep the values of { $list } at 0 or above.
hold-appears-by-tail = This whole hold is visible while its head is behind the line, but the game and Phira hide it. Turn the line's cover off, or set holdPartialCover in info.yml.
hold-appears-by-tail-pec = This whole hold is visible while its head is behind the line, but the game and Phira hide it. Keep the line's cv at 0 or above before the hold, or set holdPartialCover in info.yml.
hold-appears-by-tail-in-phira-too = This whole hold is visible while its head is behind the line. Phira shows it too, since holdPartialCover is on, but the game hides it.
note-never-visible = This note is never visible before it is hit: { $reason }. Make it visible, or make it fake.
note-never-visible-official = This note is never visible before it is hit: { $reason }. Make it visible, or delete it.
notes-overlap = This { $kind } lies on another ({ $place }) all the way in, so a player sees one and misses the other. Move or delete one of them.
note-before-music = This note comes { $seconds } s before the music starts, so it cannot be hit. Move it, or raise the offset.
note-after-music = This note ends after the music, which stops at { $end }, so it cannot be played. Move it, or lengthen the song.
reversed-event = This event ends { $seconds } s before it starts, so it jumps to its end value. Swap its times.
reversed-command = This { $command } ends { $seconds } s before it starts, so it jumps to its target. Swap its two beats.
reversed-event-dropped = This event ends { $seconds } s before it starts, so it is dropped. Swap its times.
reversed-hold = This hold ends { $seconds } s before it starts, so it has no length. Swap its times.
negative-hold-time = This hold's holdTime is negative, so it has no length. Use a value above 0.
events-overlap = { $count } events of { $list } overlap, so the later one cuts the earlier one short. Shorten one, or move it to another layer.
events-overlap-no-layers = { $count } events of { $list } overlap, so the later one cuts the earlier one short. End each where the next one starts.
father-missing = This line's father, { $father }, does not exist (the last line is { $last }), so it is ignored. Set father to an existing line or to -1.
father-cycle = This line's chain of fathers, starting at line { $father }, forms a loop, so its father is ignored. Set one father in the loop to -1.
bad-note-type = There is no note type { $value }, so this note plays as a tap. Use 1 to 4.
bad-easing = There is no easingType { $value }, so { $used } is used. Use 1 to 29.
bad-easing-pec = This { $command } has easing { $value }, which does not exist, so { $used } is used. Its last number must be from 1 to 29.
bad-bound = { $field } is { $value }, so { $used } is used. Keep it between 0 and 1.
bad-bpm-factor = bpmfactor is { $value }, so 1 is used. Use a value above 0.
bad-denominator = This beat has a denominator of 0, so it is read as beat { $beat }. Use a denominator above 0.
bad-magnitude = { $field } is too large to compute with, so { $value } is used. Make it smaller.
unsupported-key = The chart uses { $key } here, from RPE Next or PhiZone, which phiscope does not play. The preview is wrong wherever it has an effect.
unsupported-official-key = The chart uses { $key }, which phiscope does not support. The preview is wrong wherever it has an effect.
negative-alpha-uncounted = The line's alpha is negative here. Its notes were not counted, since that would take too long.
negative-speed-uncounted = The line's speed is negative here. Its notes were not counted, since that would take too long.
check-too-crowded = This line has too many notes on the stage to follow them all, so the checks for visibility stopped here.
bad-version = RPEVersion is not a number, so the chart plays as one from the oldest versions. For version 1.7.0, write 170.
check-too-deep = { $count ->
        [one] 1 line
       *[other] { $count } lines
    } with more than { $depth } fathers could not be followed on the stage, so nothing there was checked for visibility or compared with Phira.

## Where Phira refuses a chart

phira-official-version = Phira refuses formatVersion { $version }. Change it to 3, which plays the same.
phira-invalid-yaml = Line { $row } of info.yml is not valid YAML, which Phira refuses. Write each line as “key: value”, with no indent.
phira-invalid-yaml-value = Line { $row } of info.yml is not valid YAML, which Phira refuses. Here { $key } is read as it is written. Put a plain colon and a space after the key, and quotes around text.
phira-needs-field = Phira refuses a chart where { $field } is missing or null. Give it a value.
phira-null-field = Phira refuses null for { $field }. Give it a value, or remove the key.
phira-repeated-key = { $field } appears twice, which Phira refuses. Remove the first one.
phira-needs-number = Phira needs { $field } to be a plain number. Remove any quotes, and do not use true or false.
phira-needs-integer = Phira needs { $field } to be a plain integer. Write it without a decimal point or quotes, and do not use true or false.
phira-needs-boolean = Phira needs { $field } to be true or false.
phira-out-of-range = { $field } is { $value }, and Phira refuses anything outside { $least } to { $greatest }. Bring it into that range.
phira-needs-beat = Phira needs { $field } to be three integers, such as [4, 1, 2], and the last two must not be negative.
phira-zero-denominator = A beat with a denominator of 0 can crash Phira. Write [a, 0, 1] for a whole beat.
phira-needs-color = Phira needs the colour in { $field } to be three integers from 0 to 255.
phira-needs-four-points = Phira needs bezierPoints to be exactly four numbers.
phira-missing-file = Phira refuses the chart because { $file } is missing or cannot be decoded. Add it to the package.
phira-file-spelling = The chart names { $file } but the package has { $found }, so Phira will not find it on a phone. Spell both names the same way.
phira-bad-father = Phira fails on a father that does not exist or that forms a loop. Correct it, or use -1.
phira-control-extra-key = This control key has an extra field that is not a number, which Phira refuses. Remove it.
phira-empty-later-layer = { $key } is an empty list here but has events in an earlier layer, which crashes Phira. Remove the empty list.
phira-text-overshoot = { $easing } types past the end of the text, which crashes Phira during play. Use an easing that does not overshoot.
phira-not-a-gif = This line has gifEvents but its texture is not a GIF, which Phira refuses. Remove the list, even if it is empty.
phira-not-utf8 = Phira cannot read this file, since it starts with a BOM or is not UTF-8. Save it as UTF-8 without a BOM.
phira-leading-blank = Phira takes this chart for PEC, since it starts with whitespace. Delete what comes before the first brace.
phira-trailing-bytes = This file ends in NULs or a Ctrl+Z, which Phira refuses. Delete them in a text editor.
phira-wrong-format = info.yml gives the format as { $named }, but the chart is { $actual }, so Phira cannot read it. Write “format: { $actual }”, or remove the key.
phira-official-with-meta = Phira takes this official chart for RPE, since it contains “META”. Remove that, or add “format: pgr” to info.yml.
phira-unreadable = Phira refuses the chart, because this cannot be read: { $cause }.
phira-number-too-large = { $field } is too large for Phira, which makes it infinite and can then crash. Keep it below 1e38.
phira-needs-text = Phira needs { $field } to be a text. Put it in quotes.
phira-needs-texts = Phira needs { $field } to be a list of texts, such as [a, b].
phira-needs-timestamp = Phira needs { $field } to be a date and a time with its zone, such as 2025-01-31T12:00:00Z. Correct it, or remove the key.
phira-needs-object = Phira needs { $field } to be an object, and refuses an empty list there. Remove the key.
phira-needs-objects = { $field } has an item that is not an object, which Phira refuses. Remove that item.
phira-needs-event = { $field } has no event that plays, which crashes Phira. Add one that lasts for the whole chart.
phira-empty-list = { $field } is an empty list, which crashes Phira. Give it a value.
phira-unknown-word = Phira refuses “{ $word }” for { $field }. Use one of { $words }, or remove the key.
phira-padded-name = { $field } is empty, or padded with NULs or whitespace, so Phira cannot find the file. Write just the name.
phira-gif-without-delays = No frame of this GIF has a delay, so with gifEvents Phira never finishes loading. Save the GIF with delays.
phira-sound-in-mp4 = { $file } is in an MP4 container, which Phira cannot open. Convert it to OGG.
phira-pec-first-row = Phira needs the file's first line to hold the offset and nothing else, and lines to end in LF or CRLF.
phira-pec-crowded-row = Phira takes only one command on a line of the file, apart from the # and & of a note. Move the rest to lines of their own.
phira-pec-late-tempo = Phira refuses a bp that comes after a note or an event. Move it to the top of the file.
phira-pec-needs-whole = Phira needs a line number or a side to be a whole number with no point or sign, and this is { $word }.
phira-pec-fake-flag = Phira needs a note's fake flag to be 0 or 1, and this is { $word }.
phira-pec-easing = Phira refuses the easing { $word }. Use a whole number from 1 to 29.
phira-pec-eases-first = This command changes a value that has not been set yet, which Phira refuses. Give the line a { $command } at beat 0.
phira-pec-lacks-commands = Phira needs a speed, a position, an angle and an alpha for every line up to the last, or it crashes. At beat 0, give this line: { $commands }.
phira-info-row = Line { $row } of info.yml: { $fault }
phira-second-yaml-document = Line { $row } of info.yml starts a second YAML document, which Phira refuses. Remove the “---”.
phira-txt-first-row = Phira refuses an info.txt that does not start with a line of just #. Add that line.
phira-txt-row = Line { $row } of info.txt has no plain colon followed by a space, which Phira refuses. Write it as “Key: Value”, or remove it.
phira-csv-no-rows = Phira refuses an info.csv with no row below its header. Add the row, or remove the file.
phira-info-number = Phira needs { $key } to be a decimal number with no spaces, and this is “{ $value }”.

## Where Phira differs in ways that are not measured

phira-ignores-anchor = Phira ignores anchor, and centres this line on its position. Set the anchor to the centre, and use a father to offset the line.
phira-ignores-font = Phira ignores the font { $font } and uses its own. Use a picture if the look matters.
phira-still-gif = Phira shows a GIF with no gifEvents as a still picture. Add gifEvents.
phira-notes-on-top = With zOrder { $order } this line covers notes, but Phira draws notes above all lines. Hide those notes with their own alpha or visible time.
phira-ignores-note-color = Phira ignores a note's color. Write it as tint.
phira-pec-offset = Phira reads a PEC chart's offset differently, so the notes come { $ms } ms later there. To undo that, lower offset in info.yml by { $seconds }.
phira-mp3-delay = Phira does not trim this MP3's leading delay, so the music comes { $ms } ms later there. Convert the song to OGG.
hit-untouchable = This note is hit at ({ $x }, { $y }), and no point of the screen lies in line with it, so it cannot be touched. Move it or its line into view.
hit-beyond-edge = This note is hit off the stage, at ({ $x }, { $y }). A touch in line with it still counts, but the player does not see it land.
empty-hold = This hold has no length, so it shows as two caps and plays like a tap. Give it a length, or make it a tap.
hard-to-read-brief = This note is shown for only about { $ms } ms before its hit, and a player needs 300. Slow it down, or show it earlier.
hard-to-read-faint = This note's opacity never rises above { $opacity }, so a player can hardly see it. Raise its alpha, or its line's alphaControl.
stolen-tap = This tap comes { $ms } ms after a { $kind } close by, so the touch for that can hit it early. Move them apart, unless the pattern is meant.
many-fingers = { $count } taps and holds need a finger each at once here. More than four is hard on a phone, so thin them out unless that is meant.
upload-unknown = { $key } is empty or UK, which makes “deny” the default on Phira's review page. Fill it in, in info.yml.
upload-difficulty = The level says Lv.{ $level } but difficulty is { $difficulty }, which makes “deny” the default on Phira's review page. Bring them within 1 of each other.
rule-offset-off = The offset is off
rule-tempo-drift = The tempo drifts
rule-empty-hold = A hold with no length
rule-hard-to-read = Hard to read
rule-stolen-tap = A tap that can be hit early
rule-many-fingers = More than four fingers
rule-upload-metadata = Details for the upload
