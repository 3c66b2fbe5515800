video-skipped = Video { $file } is skipped: { $cause }.
video-failed = Video { $file } cannot be played: { $cause }
video-not-ready = Nothing was saved, because the frame of video { $file } was not ready
video-changed = the file has changed since it was loaded
video-not-copied = it cannot be unpacked into the temporary folder { $folder }: { $cause }
limit-video-frames = frames in a video
ffmpeg-missing = ffmpeg was not found. { $system ->
        [windows] Put ffmpeg.exe beside phiscope.exe, or run `winget install ffmpeg` and start phiscope again
        [macos] Install it with `brew install ffmpeg`
       *[linux] Install it from your distribution, as with `sudo apt install ffmpeg`
    }
ffmpeg-failed = ffmpeg failed: { $detail }
ffmpeg-stopped = ffmpeg stopped before the last frame
no-adapter = no graphics adapter works. { $system ->
        [windows] Update the graphics driver, through Windows Update or from the maker of your GPU.
        [macos] phiscope needs a Mac that supports Metal.
       *[linux] Update the graphics driver, or install a software one, as with `sudo apt install libvulkan1 mesa-vulkan-drivers`.
    } The commands `state`, `info` and `check` need no adapter. ({ $detail })
no-display = no window can be opened. { $system ->
        [linux] Run phiscope on a desktop (X11 needs libxkbcommon-x11-0, libxcursor1 and libxi6) or under `xvfb-run`.
       *[other] Run phiscope on a desktop.
    } `phiscope frame` and `phiscope export` need no display. ({ $detail })
gpu-failed = the GPU failed: { $detail }
surface-lost = the window's surface was lost
size-too-large = this graphics adapter cannot draw a picture that is more than { $largest } pixels wide or high
cannot-write = cannot write { $file }: { $cause }
no-such-folder = its folder does not exist
not-a-plain-file = it is a folder or a device
unknown-extension = the extension must be one that this command writes: { $extensions }
kept-under-another-name = cannot write { $file }: { $cause }. The finished file was saved as { $kept } instead
export-incomplete = ffmpeg left the video incomplete, so it was discarded. The disk may be full
export-empty = there is nothing to export from { $from } to { $to }
export-cancelled = the export was cancelled, and nothing was written
export-time-left = frames, { $time } left
export-done = Wrote { $file }: { $frames ->
        [one] 1 frame
       *[other] { $frames } frames
    } in { $seconds } s.
export-size-made-even = Players need even sides, so the video is { $size }.
export-gif-rate = A GIF shows each frame for whole hundredths of a second, two at least, so it has { $rate } frames a second.
export-encoder-unused = Only an MP4 has a choice of encoders, so that is ignored.
export-encoder-failed = The encoder { $name } does not work here, so x264 is used. ({ $cause })
export-no-hardware-encoder = No hardware encoder works here, so x264 is used.
export-encoder-hangs = it took too long over one frame
export-encoder-silent = it wrote no frame
ffmpeg-lacks-encoder = this ffmpeg was built without { $name }
folder-takes-no-files = no file can be made in its folder ({ $detail }). Choose another
