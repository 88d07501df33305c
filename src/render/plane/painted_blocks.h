#pragma once

#include <span>
#include <vector>

#include "core/arithmetic.h"
#include "render/finish.h"

namespace metaball {

/// The blocks of a strip that earlier layers have drawn on. The canvas holds only those; the rest are background.
class PaintedBlocks {
 public:
  void clear(const Picture& picture, Strip strip) {
    top_ = strip.top;
    columns_ = divide_up(picture.width, 8);
    painted_.assign(static_cast<std::size_t>(columns_) * divide_up(strip.rows, 8), false);
  }

  /// Both take entries of an area's BlockList.
  void add(std::span<const int> entries, Area area) {
    for (const int entry : entries) painted_[index_of(entry, area)] = true;
  }

  void flag(std::span<int> entries, Area area) const {
    for (int& entry : entries) entry |= painted_[index_of(entry, area)] ? BlockList::on_canvas : 0;
  }

 private:
  int index_of(int entry, Area area) const {
    return ((area.top - top_) / 8 + entry / BlockList::row) * columns_ + area.left / 8 + entry % BlockList::on_canvas;
  }

  int top_ = 0;
  int columns_ = 0;
  std::vector<bool> painted_;
};

}  // namespace metaball
