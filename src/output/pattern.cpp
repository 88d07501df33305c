#include "output/pattern.h"

#include <algorithm>
#include <charconv>

#include "core/error.h"

namespace metaball {
namespace {

constexpr int most_digits = 20;

struct FrameMark {
  std::size_t length = 0;  ///< 0 if there is none.
  int digits = 0;
};

/// The frame number's placeholder at the start of `text`. The `#` in `take#1` and the `%20d` in `my%20docs` are none.
FrameMark frame_mark(std::string_view text) {
  if (text.starts_with("##") || text.starts_with("#.")) {
    const std::size_t length = std::min(text.find_first_not_of('#'), text.size());
    return {length, static_cast<int>(length)};
  }
  const std::size_t end = text.starts_with('%') ? text.find_first_not_of("0123456789", 1) : std::string_view::npos;
  if (end == std::string_view::npos || text[end] != 'd' || (end > 2 && text[1] != '0')) return {};
  int digits = end > 1 ? most_digits + 1 : 0;  // An overflow leaves this as it is.
  std::from_chars(text.data() + 1, text.data() + end, digits);
  return {end + 1, digits};
}

/// `rest` is the end of `text`, from the mark on.
void check_frame_mark(std::string_view text, std::string_view rest, FrameMark mark, bool second) {
  if (second) throw InputError("{}: a name can hold only one frame number", text);
  if (rest.find('/') != std::string_view::npos)
    throw InputError("{}: the frame number belongs in the file's name, not in a folder's", text);
  if (mark.digits > most_digits) throw InputError("{}: a frame number has at most {} digits", text, most_digits);
}

/// The `{word}` at the start of `text`, or nothing.
std::string_view word_in_braces(std::string_view text) {
  if (!text.starts_with('{')) return {};
  const std::size_t end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz", 1);
  return end != std::string_view::npos && end > 1 && text[end] == '}' ? text.substr(0, end + 1) : std::string_view();
}

}  // namespace

OutputPattern::OutputPattern(std::string_view text) {
  if (text.empty() || text.find('\0') != std::string_view::npos) throw InputError("the output needs a file name");
  if (text.ends_with('/')) throw InputError("{0} is a folder; name a file in it, such as {0}####.png", text);

  for (std::string_view rest = text; !rest.empty();) {
    std::size_t length = 1;
    if (const FrameMark mark = frame_mark(rest); mark.length > 0) {
      check_frame_mark(text, rest, mark, is_sequence());
      length = mark.length;
      pieces_.push_back({Kind::Frame, std::string(rest.substr(0, length)), mark.digits});
    } else if (const std::string_view word = word_in_braces(rest); !word.empty()) {
      if (word != "{scene}" && word != "{shard}")
        throw InputError("{}: unknown placeholder {}; use {{scene}}, {{shard}}, or #### for the frame", text, word);
      length = word.size();
      pieces_.push_back({word == "{scene}" ? Kind::Scene : Kind::Shard, std::string(word)});
    } else {
      if (pieces_.empty() || pieces_.back().kind != Kind::Text) pieces_.push_back({Kind::Text, ""});
      pieces_.back().text += rest.front();
      if (rest.starts_with("%%")) length = 2;
    }
    rest.remove_prefix(length);
  }
}

bool OutputPattern::is_standard_output() const { return text() == "-"; }
bool OutputPattern::has_scene() const { return has(Kind::Scene); }
bool OutputPattern::has_shard() const { return has(Kind::Shard); }
bool OutputPattern::is_sequence() const { return has(Kind::Frame); }

OutputPattern OutputPattern::with_scene(std::string_view name) const { return with(Kind::Scene, name); }
OutputPattern OutputPattern::with_shard(int number) const { return with(Kind::Shard, std::to_string(number)); }

std::filesystem::path OutputPattern::path(int frame) const {
  std::string name;
  for (const Piece& piece : pieces_)
    name += piece.kind == Kind::Frame ? fmt::format("{:0{}}", frame, std::max(piece.digits, 1)) : piece.text;
  return name;
}

std::string OutputPattern::text() const {
  std::string name;
  for (const Piece& piece : pieces_) name += piece.text;
  return name;
}

std::vector<int> OutputPattern::frames_among(const std::vector<std::string>& names) const {
  const auto number = std::ranges::find(pieces_, Kind::Frame, &Piece::kind);
  if (number == pieces_.end()) return {};
  std::string after;
  for (auto piece = number + 1; piece != pieces_.end(); ++piece) after += piece->text;
  std::string before = path().filename();
  before.resize(before.size() - after.size() - std::max(number->digits, 1));

  std::vector<int> frames;
  for (const std::string& name : names) {
    if (name.size() <= before.size() + after.size() || !name.starts_with(before) || !name.ends_with(after)) continue;
    int frame = -1;
    std::from_chars(name.data() + before.size(), name.data() + name.size() - after.size(), frame);
    if (frame >= 0 && path(frame).filename() == name) frames.push_back(frame);
  }
  std::ranges::sort(frames);
  return frames;
}

bool OutputPattern::has(Kind kind) const { return std::ranges::find(pieces_, kind, &Piece::kind) != pieces_.end(); }

OutputPattern OutputPattern::with(Kind kind, std::string_view text) const {
  OutputPattern filled = *this;
  for (Piece& piece : filled.pieces_)
    if (piece.kind == kind) piece = {Kind::Text, std::string(text)};
  return filled;
}

}  // namespace metaball
