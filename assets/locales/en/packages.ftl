file-not-found = there is no such file
file-outside = the path leads outside the package
file-damaged = the file is damaged
file-ignored = { $file } is ignored: { $cause }
value-ignored = A value in { $file } is ignored: { $cause }
zip-unreadable = the zip cannot be read. It may be cut short, have a password or use a rare compression ({ $detail })
no-chart-in-package = there is no RPE, PEC or official chart in it
chart-not-in-package = it has no chart called “{ $name }”. Its charts are: { $charts }
several-charts = The package has several charts ({ $charts }), so { $name } was opened. Choose another with --chart NAME, or in the Open menu.
info-not-applied = { $file } is not applied, because it names no chart and may belong to another one. Write { $name } in it as its chart, or open the folder.
named-chart-absent = its info file names the chart { $named }, which is missing or empty, and there is no other chart in it
more-warnings = { $count ->
        [one] There is one more warning like these.
       *[other] There are { $count } more warnings like these.
    } Run `phiscope check` to see more.
picture-undecodable = it is not a picture that phiscope can read ({ $detail })
illustration-missing = The illustration { $file } cannot be shown: { $cause }.
song-missing = The song { $file } cannot be played: { $cause }.
no-song = There is no music, because the chart names no song.
texture-missing = The texture { $file } cannot be loaded: { $cause }. A placeholder is drawn instead. Add the file, or correct the name.
hit-sound-missing = The hit sound { $file } cannot be loaded: { $cause }. The usual sound plays instead. Add the file, or correct the name.
font-missing = The font { $file } cannot be loaded: { $cause }. The default font is used instead.
font-lacks-characters = No font on this computer has the characters “{ $characters }”. Install one for that script, such as Noto Sans CJK.
skin-bad-option = { $key } is missing, or does not fit its picture
is-part-of-chart = it is one of the chart's own files, or one of the skin's
not-a-zip = it is neither a zip nor a folder
other-archive = it is a { $format } archive, which neither phiscope nor Phira opens. Unpack it and open the folder, or pack it again as a zip
phira-binary-chart = it is in Phira's binary format (PBC), which phiscope does not read. Open the RPE, PEC or official chart that it was made from
extra-not-applied = extra.json is not applied, because it may belong to { $other }. To apply it, open the folder and choose { $name }.
chart-stands-in = The info file names the chart { $named }, but { $file } was opened in its place. Correct the name.
song-stands-in = The song should be { $named }, but no file has exactly that name, so { $file } plays in its place. Correct the name.
illustration-stands-in = The illustration should be { $named }, but no file has exactly that name, so { $file } is shown in its place. Correct the name.
song-not-guessed = There is no music, because the chart names no song. If { $guess } is its song, open the folder instead of the file.
illustration-not-guessed = There is no illustration, because the chart names none. If { $guess } is its illustration, open the folder instead of the file.
folder-would-guess = { $finding } If { $guess } is the right file, open the folder instead of the chart.
picture-format-not-read = phiscope does not read { $format } pictures. Save it as PNG, JPEG or WebP
texture-left-out = The texture { $file } is not shown in this preview: { $cause }. A placeholder is drawn instead.
hit-sound-left-out = The hit sound { $file } is not played in this preview: { $cause }. The usual sound plays instead.
