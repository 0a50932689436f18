//! The canvas's position in the window, and conversion between page and window coordinates.

use rules::{Point, Rect};

use crate::model::Size;

/// In pixels. Bounds the canvas size for a window with an extreme aspect ratio.
const MAX_CANVAS_SIDE: u32 = 2_400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Viewport {
    pub canvas_size: Size,
    /// The largest centered rectangle in the window that has the canvas's aspect ratio.
    pub rect: Rect,
}

impl Viewport {
    /// Fits `canvas_size`, which must be nonzero, into `window_size`. The result is at least 1 by
    /// 1.
    pub(crate) fn fit_canvas(canvas_size: Size, window_size: Size) -> Self {
        let width = window_size
            .width
            .min(window_size.height * canvas_size.width / canvas_size.height)
            .max(1);
        let height = window_size
            .height
            .min(window_size.width * canvas_size.height / canvas_size.width)
            .max(1);
        let (x, y) = (
            window_size.width.saturating_sub(width) / 2,
            window_size.height.saturating_sub(height) / 2,
        );
        Self { canvas_size, rect: Rect::new(x as i32, y as i32, width as i32, height as i32) }
    }

    /// Whether every canvas pixel covers a whole number of window pixels in each direction.
    pub(crate) fn is_integer_scale(self) -> bool {
        (self.rect.w as u32).is_multiple_of(self.canvas_size.width)
            && (self.rect.h as u32).is_multiple_of(self.canvas_size.height)
    }

    /// Returns the canvas's bounds in page coordinates: the page, padded to the window's aspect
    /// ratio. Three quarters of the vertical padding is above the page. Both sizes must be nonzero.
    pub(crate) fn compute_canvas_area(page_size: Size, window_size: Size) -> Rect {
        let width = (window_size.width * page_size.height / window_size.height)
            .clamp(page_size.width, MAX_CANVAS_SIDE);
        let height = (window_size.height * page_size.width / window_size.width)
            .clamp(page_size.height, MAX_CANVAS_SIDE);
        let (padding_x, padding_y) =
            ((width - page_size.width) as i32, (height - page_size.height) as i32);
        Rect::new(-padding_x / 2, -padding_y * 3 / 4, width as i32, height as i32)
    }

    /// Converts `point` from window pixels to page coordinates. The result can be outside the page.
    pub(crate) fn map_point_to_page(page_size: Size, window_size: Size, point: Point) -> Point {
        let canvas_area = Self::compute_canvas_area(page_size, window_size);
        rescale_point(
            point,
            Self::fit_canvas(Size::from_rect(canvas_area), window_size).rect,
            canvas_area,
        )
    }

    /// Converts `rect` from page coordinates to window pixels.
    pub(crate) fn map_rect_to_window(page_size: Size, window_size: Size, rect: Rect) -> Rect {
        let canvas_area = Self::compute_canvas_area(page_size, window_size);
        let map_corner = |x, y| {
            rescale_point(
                Point { x, y },
                canvas_area,
                Self::fit_canvas(Size::from_rect(canvas_area), window_size).rect,
            )
        };
        let (start, end) =
            (map_corner(rect.x, rect.y), map_corner(rect.get_right(), rect.get_bottom()));
        Rect::new(start.x, start.y, end.x - start.x, end.y - start.y)
    }
}

fn rescale_point(point: Point, from: Rect, to: Rect) -> Point {
    Point {
        x: to.x + ((point.x - from.x) * to.w).div_euclid(from.w),
        y: to.y + ((point.y - from.y) * to.h).div_euclid(from.h),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn canvas_matches_window_aspect_ratio_and_pointer_maps_to_page() {
        let (page_size, window_size) =
            (Size { width: 800, height: 300 }, Size { width: 1920, height: 1080 });
        let canvas_area = Viewport::compute_canvas_area(page_size, window_size);
        assert_eq!(canvas_area, Rect::new(0, -112, 800, 450));
        assert_eq!(
            Viewport::fit_canvas(Size::from_rect(canvas_area), window_size).rect,
            window_size.to_rect()
        );
        let center =
            Viewport::map_point_to_page(page_size, window_size, window_size.to_rect().get_center());
        assert_eq!(center, canvas_area.get_center());
        assert_eq!(
            Viewport::map_rect_to_window(page_size, window_size, canvas_area),
            window_size.to_rect()
        );
        assert_eq!(
            Viewport::fit_canvas(page_size, Size { width: 1, height: 1 }).rect,
            Rect::new(0, 0, 1, 1)
        );
    }
}
