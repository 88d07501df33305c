#pragma once

#include <map>
#include <string>

#include "scene/json/document.h"

namespace metaball {

/// What is wrong with a document's values, gathered so that the user hears of all of it at once.
class Mistakes {
 public:
  /// `index` is that of the value at fault.
  void add(std::uint32_t index, std::string message);

  std::size_t count() const { return count_; }

  /// If there are any, throws InputError with a line for each, in the order of the text.
  void report(const Document& document) const;

 private:
  std::multimap<std::uint32_t, std::string> messages_;
  std::size_t count_ = 0;
};

}  // namespace metaball
