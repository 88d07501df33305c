#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <utility>

#include "core/error.h"
#include "output/bytes.h"

namespace metaball {

/// The reader of a pipe went away.
class ClosedPipe : public WriteError {
 public:
  using WriteError::WriteError;
};

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_;
};

/// A file that appears under its name only when it is complete. Until commit(), it is a hidden, locked file in the
/// same folder. Links are followed. A device, a pipe or `-` (standard output) is written to, never replaced.
/// Failures throw WriteError; waiting for a slow reader ends with Interrupted after a signal.
class StagedFile {
 public:
  enum class Access {
    Sequential,  ///< A device or pipe gets each byte as it is written.
    Random,      ///< The writer seeks or reads back, so a device or pipe gets the bytes at commit().
  };

  /// Makes missing folders.
  explicit StagedFile(std::filesystem::path name, Access access = Access::Sequential);
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile();

  const std::filesystem::path& name() const { return name_; }

  void write(ByteView bytes);
  void write(std::string_view text) { write(bytes_of(text)); }

  /// Whether seek() and temporary() work, as they always do with Access::Random.
  bool seekable() const { return !temporary_.empty(); }
  std::int64_t seek(std::int64_t offset, int whence);
  const std::filesystem::path& temporary() const { return temporary_; }

  void commit();

 private:
  void open_stream(bool standard_output);
  void open_temporary(const std::filesystem::path& folder);
  bool stream_is_ready(int wait_ms) const;
  void write_stream(ByteView bytes);
  [[noreturn]] void fail(int error) const;

  std::filesystem::path name_;
  std::filesystem::path target_;  ///< The name, with links followed.
  std::filesystem::path temporary_;
  Descriptor file_;    ///< Of the temporary file.
  Descriptor stream_;  ///< Of the device or pipe.
  std::size_t longest_write_ = SIZE_MAX;
};

/// Writes a whole file through a StagedFile.
void write_file(const std::filesystem::path& name, ByteView bytes);
void write_file(const std::filesystem::path& name, std::string_view text);

/// The file that writing to `name` replaces. Unlike std::filesystem::canonical(), this also follows a link to a file
/// that isn't there yet.
std::filesystem::path follow_links(std::filesystem::path name);

/// Removes the temporary files that killed processes left beside `name`. Those of live processes are locked, and stay.
/// A process sweeps each folder once. StagedFile does it itself; a run that finds nothing to write calls this.
void remove_abandoned_files(const std::filesystem::path& name);

}  // namespace metaball
