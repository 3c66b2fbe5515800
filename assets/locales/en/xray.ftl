## The X-ray's legend

legend-negative-alpha = Hidden: negative alpha
legend-visible-time = Hidden: visibleTime
legend-covered = Hidden: behind its line
legend-transparent = Hidden: transparent
legend-attached = Hidden: attachUI
legend-culled = Hidden: too far for Phira
legend-reversed-hold = Hold shown by its tail
legend-missing-body = Hold with no body
legend-fake = Fake
legend-negative-line = Line, negative alpha
legend-transparent-line = Line, alpha 0
legend-backward = Negative speed
legend-off-stage = Line off the stage
legend-forward = Flow
legend-still = Speed 0
legend-front = Front
legend-empty = X-ray: nothing is hidden here
legend-more = { $count } more…
