// The parts of Document that turn text into nodes, through nlohmann's event parser.

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/interrupt.h"
#include "core/words.h"
#include "scene/json/document.h"
#include "scene/json/syntax.h"
#include "scene/limits.h"

namespace metaball {
namespace {

/// An iterator whose position can be watched from outside, since the parser's events carry none.
struct Cursor {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char** at;

  reference operator*() const { return **at; }
  Cursor& operator++() {
    ++*at;
    return *this;
  }
  bool operator==(const Cursor& other) const { return *at == *other.at; }
};

}  // namespace

class Document::Parser {
 public:
  struct Fault {
    SyntaxFault syntax;
    bool past_limit = false;
  };

  /// `depth` is the number of containers that the text's value will lie in.
  Parser(Document& document, std::string_view text, std::size_t depth)
      : document_(document), text_(text), depth_(depth), at_(text.data()) {}

  /// Fills `nodes`, unless it returns a fault.
  std::optional<Fault> parse(std::vector<JsonNode>& nodes) {
    if (const auto fault = encoding_fault(text_)) return Fault{*fault};
    nodes_ = &nodes;
    const char* end = text_.data() + text_.size();
    nlohmann::json::sax_parse(Cursor{&at_}, Cursor{&end}, this, nlohmann::json::input_format_t::json,
                              /*strict=*/true, /*ignore_comments=*/true);
    return fault_;
  }

  // nlohmann's SAX interface.
  bool null() { return add(JsonKind::Null); }
  bool boolean(bool value) { return add(JsonKind::Boolean, value); }
  bool number_integer(std::int64_t value) { return add_number(static_cast<double>(value), value == 0); }
  bool number_unsigned(std::uint64_t value) { return add_number(static_cast<double>(value), value == 0); }
  bool number_float(double value, std::string_view /*text*/) { return add_number(value, false); }
  bool string(const std::string& value) {
    if (!add(JsonKind::String)) return false;
    nodes_->back().string = document_.intern(value);
    return true;
  }
  bool key(const std::string& name) {
    key_ = document_.intern(name);
    key_origin_ = std::exchange(token_end_, offset());
    return true;
  }
  static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(JsonKind::Object); }
  bool start_array(std::size_t /*size*/) { return open(JsonKind::List); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }
  bool parse_error(std::size_t position, const std::string& /*token*/, const std::exception& error) {
    fault_ = {explain_syntax_error(text_, token_end_, std::min(position - 1, text_.size()), error.what())};
    return false;
  }

 private:
  std::uint32_t offset() const { return at_ - text_.data(); }

  bool add(JsonKind kind, double number = 0) {
    if (nodes_->size() % 0x10000 == 0) stop_if_interrupted();
    JsonNode* container = open_.empty() ? nullptr : &(*nodes_)[open_.back()];
    if (container && ++container->contents.items > limits::balls)
      return refuse(container->origin, fmt::format("more than {} items, which is the limit on balls and on any list",
                                                   number_text(limits::balls)));
    const bool member = container && container->kind == JsonKind::Object;
    JsonNode& node = nodes_->emplace_back();
    node.number = number;
    node.origin = member ? key_origin_ : token_end_;
    node.key = member ? key_ : 0;
    node.kind = kind;
    token_end_ = offset();
    return true;
  }

  /// The parser has read one byte past a number, unless the text ends there. That byte is a digit only after a lone 0.
  bool add_number(double value, bool lone_zero) {
    if (!add(JsonKind::Number, value)) return false;
    if (at_[-1] < '0' || at_[-1] > '9' || (lone_zero && offset() > 1 && at_[-2] == '0')) --token_end_;
    return true;
  }

  bool open(JsonKind kind) {
    if (depth_ + open_.size() >= limits::nesting)
      return refuse(token_end_, fmt::format("nested deeper than the limit of {} levels", limits::nesting));
    if (!add(kind)) return false;
    nodes_->back().contents = {0, 0};
    open_.push_back(nodes_->size() - 1);
    return true;
  }

  bool close() {
    (*nodes_)[open_.back()].contents.descendants = nodes_->size() - 1 - open_.back();
    open_.pop_back();
    token_end_ = offset();
    return true;
  }

  bool refuse(std::size_t origin, std::string message) {
    fault_ = {{next_token(text_, origin), std::move(message)}, true};
    return false;
  }

  Document& document_;
  std::string_view text_;
  std::size_t depth_;
  const char* at_;
  std::vector<JsonNode>* nodes_ = nullptr;
  std::vector<std::size_t> open_;
  std::uint32_t token_end_ = 0;
  std::uint32_t key_ = 0;
  std::uint32_t key_origin_ = 0;
  std::optional<Fault> fault_;
};

Document::Document(std::string_view text, std::string name) : text_(without_bom(text)), name_(std::move(name)) {
  intern("");
  // Growing would briefly hold the nodes twice. Every value but the root follows one of these three characters. The
  // bound is for a text that is full of them, yet is no scene.
  const auto values = std::ranges::count_if(text_, [](char c) { return c == ',' || c == '[' || c == '{'; });
  constexpr std::size_t room_for_edits = 1024;
  nodes_.reserve(room_for_edits + std::min<std::size_t>(values, std::size_t{16} * limits::balls));
  if (const auto fault = Parser(*this, text_, 0).parse(nodes_))
    throw InputError("{}:{}: {}", name_, LineCounter(text_).position(fault->syntax.offset), fault->syntax.message);
}

void Document::replace(Json value, std::string_view text) {
  const std::vector<std::uint32_t> containers = ancestors(value);
  std::vector<JsonNode> nodes;
  if (const auto fault = Parser(*this, text, containers.size()).parse(nodes)) {
    if (fault->past_limit) throw InputError("{}: {}", edits_.back(), fault->syntax.message);
    if (text.find_first_of("[{\"'+.") == 0 || text.starts_with("-."))
      edits_.back() += fmt::format(" (taken as a string, since it isn't JSON: {})", fault->syntax.message);
    nodes = {edited_node(JsonKind::String, 0)};
    nodes.front().string = intern(text);
  }
  for (JsonNode& node : nodes) node.origin = text_.size() + edits_.size();

  const auto old = nodes_.begin() + value.index();
  nodes.front().key = old->key;
  grow(containers, std::ssize(nodes) - old->span());
  nodes_.insert(nodes_.erase(old, old + old->span()), nodes.begin(), nodes.end());
}

}  // namespace metaball
