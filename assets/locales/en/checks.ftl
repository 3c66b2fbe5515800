## Findings

finding-and-more = { $finding } (And { $count } more on this line.)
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
hit-off-stage = This note is hit off the stage, at ({ $x }, { $y }). Move it or its line into view.
notes-overlap = This note overlaps note { $other } at x = { $x }, so a player sees only one. Move or delete one of them.
notes-overlap-at = This note overlaps another ({ $place }), so a player sees only one. Move or delete one of them.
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
unsupported-key = The chart uses { $key }, from RPE Next, which phiscope does not support. The preview is wrong wherever it has an effect.
unsupported-official-key = The chart uses { $key }, which phiscope does not support. The preview is wrong wherever it has an effect.
negative-alpha-uncounted = The line's alpha is negative here. Its notes were not counted, since that would take too long.
negative-speed-uncounted = The line's speed is negative here. Its notes were not counted, since that would take too long.
check-too-crowded = This line has too many notes on the stage to follow them all, so the checks for visibility stopped here.
bad-version = RPEVersion is not a number, so the chart plays as one from the oldest versions. For version 1.7.0, write 170.
check-too-deep = The notes on { $count ->
        [one] 1 line
       *[other] { $count } lines
    } with more than { $depth } fathers were not followed on the stage, so they were not checked for visibility.

## Where Phira refuses a chart

phira-not-bare-utf8 = Phira mistakes this file for another format, since it starts with a BOM or with whitespace, or is not UTF-8. Save it as UTF-8 without a BOM.
phira-official-version = Phira refuses formatVersion { $version }. Change it to 3, which plays the same.
phira-invalid-yaml = Line { $row } of info.yml is not valid YAML, which Phira refuses. Write each line as “key: value”, with no indent.
phira-invalid-yaml-value = Line { $row } of info.yml is not valid YAML, which Phira refuses. Here { $key } is read as it is written. Put a plain colon and a space after the key, and quotes around text.
phira-needs-field = Phira refuses a chart where { $field } is missing or null. Give it a value.
phira-null-field = Phira refuses null for { $field }. Give it a value, or remove the key.
phira-repeated-key = A key appears twice in this object, which Phira refuses. Remove the first one.
phira-needs-number = Phira needs { $field } to be a plain number. Remove any quotes, and do not use true or false.
phira-needs-integer = Phira needs { $field } to be a plain integer. Write it without a decimal point or quotes, and do not use true or false.
phira-needs-boolean = Phira needs { $field } to be true or false.
phira-out-of-range = { $field } is { $value }, and Phira refuses anything outside { $least } to { $greatest }. Bring it into that range.
phira-needs-beat = Phira needs { $field } to be three integers, such as [4, 1, 2], and the last two must not be negative.
phira-zero-denominator = A beat with a denominator of 0 can crash Phira. Write [a, 0, 1] for a whole beat.
phira-needs-color = Phira needs the colour in { $field } to be three integers from 0 to 255.
phira-needs-four-points = Phira needs bezierPoints to be exactly four numbers.
phira-note-type = Phira refuses note type { $value }. Use 1 to 4.
phira-unknown-ui = Phira refuses attachUI “{ $name }”. Use pause, combonumber, combo, score, bar, name or level, or remove the key.
phira-missing-file = Phira refuses the chart because { $file } is missing or cannot be decoded. Add it to the package.
phira-file-spelling = The chart names { $file } but the package has { $found }, so Phira will not find it on a phone. Spell both names the same way.
phira-padded-texture = Texture is empty, or padded with NULs or whitespace, so Phira cannot find the file. Write just the name, such as line.png.
phira-bad-father = Phira fails on a father that does not exist or that forms a loop. Correct it, or use -1.
phira-control-extra-key = This control key has an extra field that is not a number, which Phira refuses. Remove it.
phira-empty-later-layer = { $key } is an empty list here but has events in an earlier layer, which crashes Phira. Remove the empty list.
phira-text-overshoot = { $easing } types past the end of the text, which crashes Phira during play. Use an easing that does not overshoot.
phira-not-a-gif = This line has gifEvents but its texture is not a GIF, which Phira refuses. Remove the events.

## Where Phira plays differently

phira-ignores-bpm-factor = Phira ignores bpmfactor { $factor }, so this line's timing is different there. Use 1, and retime the line.
phira-linear-speed = Phira ignores this speed event's easing, so it places the notes differently. Set useRpe170Speed: true in info.yml.
phira-eases-old-speed = With useRpe170Speed on, Phira eases this speed event, which is linear in this version of RPE. Set its easing to 1.
phira-unsorted = { $list } is out of order in the file, and Phira does not sort it. Put it in time order.
phira-unsorted-pec = The { $command } on line { $row } of the file has an earlier beat than the one on line { $previous }. Phira does not sort them, so it places notes differently. Put them in order of their beats.
phira-overlap = Where events of { $list } overlap, what Phira shows depends on their order in the file and on seeking. End each where the next one starts.
phira-extrapolates = { $list } starts late, and Phira extends its first event's curve backward to 0 s. Add a constant event at beat 0.
phira-empty-first-layer = { $key } is an empty list in its first layer, so Phira ignores it in all layers. Remove the empty list.
phira-high-easing = Phira plays easingType { $value } as linear. Use 1 to 29.
phira-reversed-bounds = easingLeft is not below easingRight, so Phira uses the whole curve. Make easingLeft the smaller of the two.
phira-hides-hold = Phira hides this hold until its head is in front of the line. Set holdPartialCover: true in info.yml to match RPE.
phira-drops-negative-note = With its default settings Phira does not draw a real note whose own speed is negative. Put it on the other side with a positive speed.
phira-pops-in = yControl is below 1, so in Phira this line's notes pop in partway down the stage. Lower the speed instead.
phira-judders = The line has travelled so far by this point that the note judders in Phira. Shorten the parts that have a huge speed.
phira-fake-travels-on = On a line with no cover, this fake note keeps moving after its time in Phira. Turn the cover on.
phira-two-key-control = Phira ignores { $list }, because it has just two keys and the first is linear with a value of 1. Add a third key.
phira-size-control-width = In Phira, sizeControl changes only a note's width. Set noteUniformScale: true in info.yml to change its height too.
phira-size-control-holds = In Phira, sizeControl also resizes holds. Move them to a line that has no sizeControl.
phira-uniform-size = With noteUniformScale on, Phira scales this note's height by its size too. Turn the switch off to match RPE.
phira-huge-texture = This textured line has no { $list }, so Phira draws it 675 times too large in that direction. Add a scale event with a value of 1.
phira-half-length = Phira draws a plain line with scaleXEvents at about half the length, so its ends show sooner. Check how it looks in Phira.
phira-ignores-text = Phira draws this line's texture and ignores its text. Set Texture to line.png.
phira-empty-list-hides-line = { $key } is an empty list, so Phira does not draw this line. Remove the list.
phira-still-gif = Phira shows a GIF with no gifEvents as a still picture. Add gifEvents.
phira-false-counter = These %P% texts are not plain numbers, so Phira shows 0 in their place. Put the words on another line.
phira-ignores-anchor = Phira ignores anchor, and centres this line. Use a father to offset it.
phira-ignores-skew = Phira ignores skewControl, so these notes are not skewed there.
phira-ignores-font = Phira ignores the font { $font } and uses its own. Use a picture if the look matters.
phira-ignores-note-color = Phira ignores a note's color. Write it as tint.
phira-fake-above-one = isFake is above 1, so the note is real here but fake in Phira. Use 0 or 1.
phira-hides-ui-notes = Phira does not draw the notes of a line with attachUI. Move them to another line.
