#include "output/staged_file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <climits>
#include <mutex>
#include <random>
#include <set>
#include <thread>

#include "core/interrupt.h"

namespace metaball {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view temporary_prefix = ".metaball-";
constexpr std::string_view temporary_suffix = ".partial";
constexpr int patience_ms = 50;  // The longest wait between looks for a signal, which another thread may have taken.
constexpr int pipe_bytes = 1 << 20;

fs::path folder_of(const fs::path& file) { return file.has_parent_path() ? file.parent_path() : "."; }

void sweep(const fs::path& folder) {
  std::error_code unreadable;
  for (fs::directory_iterator entry(folder, unreadable), end; entry != end; entry.increment(unreadable)) {
    const std::string name = entry->path().filename();
    if (!name.starts_with(temporary_prefix) || !name.ends_with(temporary_suffix)) continue;
    // NFS gives an exclusive lock only to a writer.
    const Descriptor file(open(entry->path().c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    if (file && flock(file.get(), LOCK_EX | LOCK_NB) == 0) unlink(entry->path().c_str());
  }
}

void sweep_once(const fs::path& folder) {
  static std::mutex mutex;
  static std::set<fs::path> swept;
  const std::scoped_lock lock(mutex);
  if (swept.insert(folder).second) sweep(folder);
}

/// Locks a new file. False if another process's sweep got to it first.
bool claim(const Descriptor& file) {
  if (flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
  struct stat status {};
  return fstat(file.get(), &status) != 0 || status.st_nlink > 0;
}

}  // namespace

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

StagedFile::StagedFile(fs::path name, Access access) : name_(std::move(name)) {
  const bool standard_output = name_ == "-" || name_ == "/dev/stdout";
  struct stat earlier {};
  const bool exists = !standard_output && stat(name_.c_str(), &earlier) == 0;
  if (!standard_output && !exists && errno != ENOENT) fail(errno);

  std::error_code error;
  if (standard_output || (exists && !S_ISREG(earlier.st_mode))) {
    open_stream(standard_output);
    if (access == Access::Random) open_temporary(fs::temp_directory_path(error));
    return;
  }

  target_ = follow_links(name_);
  // A rename would replace a file that its owner has made read-only.
  if (exists && faccessat(AT_FDCWD, target_.c_str(), W_OK, AT_EACCESS) != 0) fail(errno);
  if (!exists) fs::create_directories(folder_of(target_), error);
  if (error) fail(error.value());
  open_temporary(folder_of(target_));
  if (exists) fchmod(file_.get(), earlier.st_mode & ACCESSPERMS);
}

StagedFile::~StagedFile() {
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void StagedFile::open_stream(bool standard_output) {
  constexpr int flags = O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC;
  std::error_code unknown;
  if (standard_output) {
    // Other processes share standard output's flags, so a pipe is opened afresh to make it non-blocking.
    if (fs::is_fifo("/dev/stdout", unknown)) stream_ = Descriptor(open("/dev/stdout", flags));
    if (!stream_) {
      if (!fs::is_regular_file("/dev/stdout", unknown)) longest_write_ = PIPE_BUF;  // This much never blocks.
      stream_ = Descriptor(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0));
    }
  } else {
    const bool pipe = fs::is_fifo(name_, unknown);
    while (!(stream_ = Descriptor(open(name_.c_str(), flags))) && pipe && errno == ENXIO) {  // No reader yet.
      stop_if_interrupted();
      std::this_thread::sleep_for(std::chrono::milliseconds(patience_ms));
    }
  }
  if (!stream_) fail(errno);
  fcntl(stream_.get(), F_SETPIPE_SZ, pipe_bytes);  // Fewer switches to the reader. Only a pipe accepts it.
}

void StagedFile::open_temporary(const fs::path& folder) {
  sweep_once(folder);
  thread_local std::random_device random;
  fs::path name;
  do {
    name = folder / fmt::format("{}{:08x}{:08x}{}", temporary_prefix, random(), random(), temporary_suffix);
    file_ = Descriptor(open(name.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, stream_ ? 0600 : 0666));
    if (!file_) fail(errno);
  } while (!claim(file_));
  temporary_ = std::move(name);
}

void StagedFile::write(ByteView bytes) {
  if (!file_) return write_stream(bytes);
  if (stream_) stream_is_ready(0);  // Gives up early if the reader has gone.
  while (!bytes.empty()) {
    stop_if_interrupted();
    const ssize_t written = ::write(file_.get(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail(errno);
    if (written > 0) bytes = bytes.subspan(written);
  }
}

bool StagedFile::stream_is_ready(int wait_ms) const {
  pollfd request{stream_.get(), POLLOUT, 0};
  const bool answered = poll(&request, 1, wait_ms) > 0;
  stop_if_interrupted();
  if (request.revents & POLLERR) fail(EPIPE);
  return answered;
}

void StagedFile::write_stream(ByteView bytes) {
  while (!bytes.empty()) {
    if (!stream_is_ready(patience_ms)) continue;
    const ssize_t written = ::write(stream_.get(), bytes.data(), std::min(bytes.size(), longest_write_));
    if (written < 0 && errno != EINTR && errno != EAGAIN) fail(errno);
    if (written > 0) bytes = bytes.subspan(written);
  }
}

std::int64_t StagedFile::seek(std::int64_t offset, int whence) {
  const std::int64_t position = lseek(file_.get(), offset, whence);
  if (position < 0) fail(errno);
  return position;
}

void StagedFile::commit() {
  if (!file_) return;
  if (stream_) {
    seek(0, SEEK_SET);
    Bytes block(pipe_bytes);
    while (const ssize_t size = read(file_.get(), block.data(), block.size())) {
      if (size < 0) fail(errno);
      write_stream(ByteView(block).first(size));
    }
    return;
  }
  // NFS reports a full disk only on close. Closing a duplicate keeps the lock until the file has its name.
  if (close(dup(file_.get())) != 0 || rename(temporary_.c_str(), target_.c_str()) != 0) fail(errno);
  temporary_.clear();
}

void StagedFile::fail(int error) const {
  const std::string name = name_ == "-" ? "standard output" : name_.string();
  if (error == EPIPE) throw ClosedPipe("can't write {}: the reader closed the pipe", name);
  throw WriteError("can't write {}: {}", name, std::generic_category().message(error));
}

void write_file(const fs::path& name, ByteView bytes) {
  StagedFile file(name);
  file.write(bytes);
  file.commit();
}

void write_file(const fs::path& name, std::string_view text) { write_file(name, bytes_of(text)); }

fs::path follow_links(fs::path name) {
  constexpr int most_links = 40;
  std::error_code not_a_link;
  for (int link = 0; link < most_links; ++link) {
    const fs::path target = fs::read_symlink(name, not_a_link);
    if (not_a_link) break;
    name = name.parent_path() / target;
  }
  return name;
}

void remove_abandoned_files(const fs::path& name) { sweep_once(folder_of(follow_links(name))); }

}  // namespace metaball
