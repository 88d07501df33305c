#pragma once

// JSON that remembers where each value was written, at 16 bytes a value, so that the largest scene fits in memory.

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/words.h"

namespace metaball {

enum class JsonKind : std::uint8_t { Null, Boolean, Number, String, List, Object };

/// One value. A container's descendants follow it directly, in the order of the text.
struct JsonNode {
  struct Contents {
    std::uint32_t items;
    std::uint32_t descendants;
  };
  union {
    double number;  ///< Also a boolean's 0 or 1.
    std::uint32_t string;
    Contents contents;
  };
  /// A byte offset from which only space, comments and separators lead to the value, or to a member's key. Offsets
  /// past the text's end number the edits.
  std::uint32_t origin;
  std::uint32_t key : 28;
  JsonKind kind : 4;

  bool is_container() const { return kind >= JsonKind::List; }
  std::uint32_t span() const { return is_container() ? contents.descendants + 1 : 1; }
};

class Document;

/// A view of one value in a document, and an iterator over it and its later siblings. An edit of the document
/// invalidates the views of the values that follow it.
class Json {
 public:
  Json(const Document& document, std::uint32_t index) : document_(&document), index_(index) {}

  std::uint32_t index() const { return index_; }
  JsonKind kind() const { return node().kind; }
  bool is(JsonKind wanted) const { return kind() == wanted; }
  double number() const { return node().number; }
  bool boolean() const { return node().number != 0; }
  std::string_view string() const;  ///< Empty for other kinds.
  std::string_view key() const;

  /// Values other than lists and objects have no items.
  std::size_t size() const { return node().is_container() ? node().contents.items : 0; }
  Json begin() const { return {*document_, index_ + 1}; }
  Json end() const { return {*document_, index_ + node().span()}; }
  Json at(std::size_t place) const;
  std::optional<Json> find(std::string_view name) const;

  Json operator*() const { return *this; }
  Json& operator++() { return *this = end(); }
  bool operator==(const Json&) const = default;

 private:
  const JsonNode& node() const;

  const Document* document_;
  std::uint32_t index_;
};

class Document {
 public:
  /// `text` must outlive the document. Throws InputError, with the place in `name`, if it isn't JSON.
  Document(std::string_view text, std::string name);

  Json root() const { return {*this, 0}; }
  std::size_t size() const { return nodes_.size(); }

  /// For each index, in rising order: `name:line:column: path`, or `edit: path` for a value that an edit made.
  std::vector<std::string> places(const std::vector<std::uint32_t>& indices) const;

  /// Names the origin of the values that the following calls make.
  void begin_edit(std::string name) { edits_.push_back(std::move(name)); }

  /// Text that isn't JSON is taken as a string.
  void replace(Json value, std::string_view text);

  /// `value` must be a string already.
  void set_string(Json value, std::string_view string) { nodes_[value.index()].string = intern(string); }

  /// Adds null to the end of a container.
  Json append(Json container, std::string_view key = "");

  /// Puts a value inside a new container, which takes its place.
  void wrap(Json value, JsonKind container, std::string_view key = "");

  /// Moves the root's members of these names into a new object, which becomes the root's last member.
  Json gather(const Words& names, std::string_view key);

  void remove(Json value);

 private:
  friend class Json;
  class Parser;

  std::uint32_t intern(std::string_view string);
  JsonNode edited_node(JsonKind kind, std::uint32_t key) const;

  /// The containers around a value, from the root inwards.
  std::vector<std::uint32_t> ancestors(Json value) const;
  void grow(const std::vector<std::uint32_t>& containers, std::ptrdiff_t descendants);

  std::string_view text_;
  std::string name_;
  std::vector<JsonNode> nodes_;
  std::deque<std::string> strings_;
  std::unordered_map<std::string_view, std::uint32_t> string_numbers_;
  std::vector<std::string> edits_;
};

inline const JsonNode& Json::node() const { return document_->nodes_[index_]; }

inline std::string_view Json::key() const { return document_->strings_[node().key]; }

inline std::string_view Json::string() const { return document_->strings_[is(JsonKind::String) ? node().string : 0]; }

}  // namespace metaball
