#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace metaball {

/// An output name as typed. `{scene}` and `{shard}` stand for a scene's name and a shard's number, `%04d` or `####`
/// for the frame number, and `%%` for a per cent sign. `-` is standard output.
class OutputPattern {
 public:
  /// Throws InputError if `text` can't name a file.
  explicit OutputPattern(std::string_view text);

  bool is_standard_output() const;
  bool has_scene() const;
  bool has_shard() const;
  bool is_sequence() const;

  /// The name stays text: a scene called `take#1` doesn't make a sequence.
  OutputPattern with_scene(std::string_view name) const;
  OutputPattern with_shard(int number) const;

  /// The file of one frame, or the only file.
  std::filesystem::path path(int frame = 0) const;

  /// For messages: the name with what is known filled in.
  std::string text() const;

  /// The numbers of this sequence's files among the names in its folder, in order.
  std::vector<int> frames_among(const std::vector<std::string>& names) const;

 private:
  enum class Kind { Text, Scene, Shard, Frame };
  struct Piece {
    Kind kind;
    std::string text;  ///< As typed, for a placeholder.
    int digits = 0;
  };

  bool has(Kind kind) const;
  OutputPattern with(Kind kind, std::string_view text) const;

  std::vector<Piece> pieces_;
};

}  // namespace metaball
