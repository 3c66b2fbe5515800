//! Finds the quads that an opaque layer hides, so that they need not be drawn.

use glam::{Mat2, Vec2};

use super::color::alpha_of;
use super::list::DrawList;
use super::quad::Quad;

/// A quad that is longer than this many stage units is too coarse in an `f32` to be relied on.
const MAX_HALF_SIDE: f32 = 1e7;
/// A picture of exactly the stage's size may fall short of a corner by this share, from rounding.
const TOLERANCE: f32 = 1e-6;

/// The index of the front line or video that hides the whole view, or else 0. No quad before it can
/// be seen. `half_view` is in stage units, and `has_frame` says whether a video is drawn yet.
pub fn first_visible_quad(
    list: &DrawList,
    half_view: Vec2,
    has_frame: impl Fn(usize) -> bool,
) -> u32 {
    let behind_notes = list.videos_end()..list.notes.start;
    let before_notes = list.notes.end..list.hit_effects.start;
    for index in behind_notes.chain(before_notes).rev() {
        if hides_view(&list.quads[index as usize], half_view) {
            return index;
        }
    }
    for cue in list.videos.iter().rev() {
        if has_frame(cue.video) && hides_view(&list.quads[cue.quad as usize], half_view) {
            return cue.quad;
        }
    }
    0
}

fn hides_view(quad: &Quad, half_view: Vec2) -> bool {
    if alpha_of(quad.color) != u8::MAX || !quad.style.is_opaque() {
        return false;
    }
    let axes = Mat2::from_cols(quad.right.into(), quad.up.into());
    let is_large_enough = axes.determinant().abs() >= half_view.element_product() / 2.0;
    let longest = axes.x_axis.abs().max(axes.y_axis.abs()).max_element();
    if !is_large_enough || longest > MAX_HALF_SIDE {
        return false;
    }
    // These coordinates run from -1 to 1 across the quad.
    let to_local = axes.inverse();
    let view_centre = to_local * -Vec2::from(quad.centre);
    let furthest_corner = view_centre.abs() + to_local.abs() * half_view;
    furthest_corner.cmple(Vec2::splat(1.0 + TOLERANCE)).all()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::color::WHITE;
    use crate::draw::quad::Sprite;

    #[test]
    fn a_quad_hides_the_view_when_all_its_corners_are_inside() {
        let half_view = Vec2::new(675.0, 450.0);
        let mut random = fastrand::Rng::with_seed(1);
        let mut hiding_count = 0;
        for _ in 0..2000 {
            let mut number = |limit: f32| (random.f32() * 2.0 - 1.0) * limit;
            let centre = Vec2::new(number(400.0), number(400.0));
            let across = Vec2::from_angle(number(3.2));
            let half = Vec2::new(number(2000.0), number(2000.0));
            let right = across * half.x;
            let up = across.perp() * half.y;
            let quad = Sprite::solid(Vec2::ONE).quad(centre, right, up, WHITE);

            let mut expected = true;
            for signs in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]] {
                let corner = half_view * Vec2::from(signs) - centre;
                expected &= corner.dot(across).abs() <= half.x.abs();
                expected &= corner.dot(across.perp()).abs() <= half.y.abs();
            }
            assert_eq!(hides_view(&quad, half_view), expected, "{quad:?}");
            hiding_count += usize::from(expected);
        }
        assert!(hiding_count > 200);
    }
}
