// Converts a picture to YUV 4:2:0, with BT.709's matrix and the limited range.
//
// A fragment reads four pixels of two rows, and writes their twelve bytes to three RGBA targets,
// which every adapter can draw to and read back.

@group(0) @binding(0) var picture: texture_2d<f32>;

struct Block {
    @location(0) upper_luma: vec4f,
    @location(1) lower_luma: vec4f,
    // Cb and Cr of the left half, and then of the right half.
    @location(2) chroma: vec4f,
}

const LUMA = vec3f(0.2126, 0.7152, 0.0722);

// The first and the last column repeat beyond the picture's edges.
fn pixel(x: i32, y: i32) -> vec3f {
    let last = i32(textureDimensions(picture).x) - 1;
    return textureLoad(picture, vec2i(clamp(x, 0, last), y), 0).rgb;
}

fn four_pixels(x: i32, y: i32) -> mat4x3f {
    return mat4x3f(pixel(x, y), pixel(x + 1, y), pixel(x + 2, y), pixel(x + 3, y));
}

fn luma(pixels: mat4x3f) -> vec4f {
    return (16.0 + 219.0 * (LUMA * pixels)) / 255.0;
}

fn chroma(color: vec3f) -> vec2f {
    let difference = (color.br - dot(color, LUMA)) / (2.0 * (1.0 - LUMA.br));
    return (128.0 + 224.0 * difference) / 255.0;
}

@fragment
fn main(@builtin(position) position: vec4f) -> Block {
    let x = 4 * i32(position.x);
    let y = 2 * i32(position.y);
    let upper = four_pixels(x, y);
    let lower = four_pixels(x, y + 1);

    // Chroma lies on the even columns and between the rows. ffmpeg calls that "left", and players
    // take it for granted. So three columns count for it, by 1, 2 and 1.
    let before = pixel(x - 1, y) + pixel(x - 1, y + 1);
    let columns = upper + lower;
    let left = (before + 2.0 * columns[0] + columns[1]) / 8.0;
    let right = (columns[1] + 2.0 * columns[2] + columns[3]) / 8.0;
    return Block(luma(upper), luma(lower), vec4f(chroma(left), chroma(right)));
}
