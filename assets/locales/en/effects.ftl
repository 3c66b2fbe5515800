limit-effects = effects
limit-effects-at-once = effects at the same time
limit-shaders = different shaders
limit-uniforms = uniforms in a shader
limit-nesting = levels of nesting
limit-shader-size = tokens in a shader, once its macros and calls are expanded
limit-shader-statement = tokens in one statement
limit-shader-branches = “else” branches in a shader
limit-shader-array = bytes in one array
limit-shader-turns = turns of a shader's loops for each pixel, where a long turn counts as several
extra-entry-skipped = { $entry } in extra.json is skipped: { $cause }
shader-skipped = Shader { $file } is skipped: { $cause }.
shader-unknown = there is no built-in effect of that name, and a file's path must start with /
shader-no-main = it has no main function
shader-unsupported-uniform = this preview does not support uniform arrays, uniform matrices or other textures, such as “{ $declaration }”
shader-unknown-varying = “{ $declaration }” is not an input that a shader can have
phira-uniform-default = Phira takes a commented default only on a float, a vec2 or a vec4, and { $name } has another type. Change its type, or remove the comment.
shader-loops-unknown = The length of the loops in shader { $file } is known only when it runs. Any pixel that needs more than { $limit } turns is drawn in magenta in this preview.
extra-no-uniform = Shader { $shader } has no uniform “{ $name }” that an effect can set, so this value does nothing. Check its spelling and its letter case.
extra-wrong-length = “{ $name }” takes { $wanted ->
        [one] one number
       *[other] { $wanted } numbers
    }, but this value has { $count }. The default is used instead.
extra-not-a-colour = “{ $name }” takes a colour of four numbers from 0 to 255, but this value has { $count }. The default is used instead.
extra-value-unreadable = The value of “{ $name }” cannot be read: { $cause }. The default is used instead.
extra-tempo-differs = The bpm in extra.json puts beat { $beat } at { $own } s, but the chart's tempo puts it at { $chart } s. Phira and this preview time effects by extra.json, while some other players use the chart's tempo. Make the two agree.
effects-left-out = Some shader effects are left out of this preview: { $cause }.
phira-uniform-bad-default = Phira cannot read “{ $default }” as the default of { $name }. Write one number with no spaces for a float, two for a vec2 and four for a vec4, with commas between them.
phira-unknown-shader = Phira has no built-in shader “{ $name }”, so it refuses the chart. Start a file's path with /, or use exactly one of { $known }.
phira-broken-shader = This shader does not compile, and Phira refuses a chart with such a shader. Correct it, or remove its effects.
phira-variable-type = Phira refuses the value of “{ $name }”. It takes a number, two numbers, a colour of four integers from 0 to 255, or events whose start and end are all one of those.
