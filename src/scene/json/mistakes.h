#pragma once

#include <map>
#include <string>

#include "scene/json/document.h"

namespace metaball {

/// What is wrong with a document's values, gathered so that the user hears of all of it at once.
class Mistakes {
 public:
  explicit Mistakes(const Document& document) : document_(document) {}

  /// `index` is that of the value at fault. Past a thousand mistakes, reports them at once.
  void add(std::uint32_t index, std::string message);

  std::size_t count() const { return messages_.size(); }

  /// If there are any, throws InputError with a line for each, in the order of the text.
  void report() const;

 private:
  std::string lines() const;

  const Document& document_;
  std::multimap<std::uint32_t, std::string> messages_;
};

}  // namespace metaball
