#include "output/bleed.h"

#include <algorithm>

namespace metaball {
namespace {

/// One channel at some scale. A cell that isn't visible has no value of its own.
struct Grid {
  struct Cell {
    std::uint8_t value;
    bool visible;
  };

  Grid(std::size_t columns, std::size_t rows) : width(columns), height(rows), cells(columns * rows) {}
  Cell* row(std::size_t y) { return &cells[std::min(y, height - 1) * width]; }

  std::size_t width;
  std::size_t height;
  std::vector<Cell> cells;
};

/// Each cell is the mean of what is visible in four.
Grid halved(Grid& fine) {
  Grid coarse((fine.width + 1) / 2, (fine.height + 1) / 2);
  for (std::size_t y = 0; y < coarse.height; ++y) {
    const Grid::Cell* upper = fine.row(2 * y);
    const Grid::Cell* lower = fine.row(2 * y + 1);
    Grid::Cell* means = coarse.row(y);
    for (std::size_t x = 0; x < coarse.width; ++x) {
      const std::size_t right = std::min(2 * x + 1, fine.width - 1);
      int sum = 0;
      int count = 0;
      for (const Grid::Cell cell : {upper[2 * x], upper[right], lower[2 * x], lower[right]}) {
        sum += cell.visible ? cell.value : 0;
        count += cell.visible;
      }
      if (count > 0) means[x] = {static_cast<std::uint8_t>((sum + count / 2) / count), true};
    }
  }
  return coarse;
}

/// Gives each cell without a value that of the smallest square around it in which something is visible.
void fill(Grid& grid) {
  if (grid.cells.size() == 1) return;
  Grid coarse = halved(grid);
  fill(coarse);
  for (std::size_t y = 0; y < grid.height; ++y) {
    Grid::Cell* cells = grid.row(y);
    const Grid::Cell* around = coarse.row(y / 2);
    for (std::size_t x = 0; x < grid.width; ++x)
      if (!cells[x].visible) cells[x].value = around[x / 2].value;
  }
}

constexpr std::size_t alpha_plane = 3;

Grid read_plane(const Image& image, std::size_t index) {
  const Plane& plane = image.planes()[index];
  const int step = index == 0 ? 1 : 2;  // Pixels to a sample, each way.
  Grid grid(plane.row_bytes, plane.rows);
  for (int y = 0; y < plane.rows; ++y) {
    const std::uint8_t* values = image.row(y, index);
    const std::uint8_t* upper = image.row(y * step, alpha_plane);
    const std::uint8_t* lower = image.row(y * step + step - 1, alpha_plane);
    Grid::Cell* cells = grid.row(y);
    for (std::size_t x = 0; x < grid.width; ++x) {
      const std::size_t right = x * step + step - 1;
      cells[x] = {values[x], (upper[x * step] | upper[right] | lower[x * step] | lower[right]) != 0};
    }
  }
  return grid;
}

}  // namespace

Image bleed_colors(const Image& image) {
  Image result(image.format(), image.width(), image.height());
  for (std::size_t plane = 0; plane < alpha_plane; ++plane) {
    Grid grid = read_plane(image, plane);
    fill(grid);
    for (int y = 0; y < image.planes()[plane].rows; ++y)
      std::ranges::transform(grid.row(y), grid.row(y) + grid.width, result.row(y, plane), &Grid::Cell::value);
  }
  const Plane& alpha = image.planes()[alpha_plane];
  std::copy_n(image.row(0, alpha_plane), alpha.stride * alpha.rows, result.row(0, alpha_plane));
  return result;
}

}  // namespace metaball
