#include "compare/png_reader.h"

#include <png.h>

#include <array>
#include <cerrno>
#include <csetjmp>
#include <cstdio>
#include <cstring>
#include <memory>
#include <string_view>
#include <vector>

#include "core/error.h"

namespace metaball {
namespace {

constexpr std::uint64_t most_pixels = 16384ULL * 16384;

class PngReader {
 public:
  explicit PngReader(const std::filesystem::path& file) : name_(file) {}
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Png read() {
    open();
    Image image = read_header();
    std::vector<png_bytep> rows(image.height());
    for (int y = 0; y < image.height(); ++y) rows[y] = image.row(y);
    call([&] {
      png_read_image(png_, rows.data());
      png_read_end(png_, info_);
    });
    return {image, text()};
  }

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  void open() {
    file_.reset(std::fopen(name_.c_str(), "rbe"));
    std::array<png_byte, 8> start{};
    if (!file_ || (std::fread(start.data(), 1, start.size(), file_.get()) == 0 && std::ferror(file_.get())))
      throw InputError("{}: {}", name_, std::strerror(errno));
    if (std::memcmp(start.data(), "version ", start.size()) == 0)
      throw InputError("{}: not a PNG file, but probably a Git LFS pointer; run `git lfs pull`", name_);
    if (png_sig_cmp(start.data(), 0, start.size()) != 0) throw InputError("{}: not a PNG file", name_);

    png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, png_const_charp) {});
    info_ = png_create_info_struct(png_);
    if (!info_) throw std::bad_alloc();
    png_init_io(png_, file_.get());
    png_set_sig_bytes(png_, start.size());
  }

  Image read_header() {
    call([&] {
      png_read_info(png_, info_);
      png_set_expand(png_);
      png_set_gray_to_rgb(png_);
      png_set_interlace_handling(png_);
      png_read_update_info(png_, info_);
    });
    const std::uint64_t width = png_get_image_width(png_, info_);
    const std::uint64_t height = png_get_image_height(png_, info_);
    if (width * height > most_pixels)
      throw InputError("{}: {}x{} has more pixels than the limit, 16384x16384", name_, width, height);
    const PixelFormat format{PixelLayout::Rgb, png_get_bit_depth(png_, info_), png_get_channels(png_, info_) == 4};
    return {format, static_cast<int>(width), static_cast<int>(height)};
  }

  PngText text() const {
    png_textp chunks = nullptr;
    const int count = png_get_text(png_, info_, &chunks, nullptr);
    PngText text;
    for (int i = 0; i < count; ++i) text.emplace(chunks[i].key, chunks[i].text);
    return text;
  }

  /// libpng leaves `calls` by longjmp when it fails, so they may hold nothing that has a destructor.
  template <class Calls>
  void call(const Calls& calls) {
    if (setjmp(png_jmpbuf(png_)))
      throw InputError("{}: damaged PNG file: {}", name_, std::feof(file_.get()) ? "it is cut short" : error_);
    calls();
  }

  static void on_error(png_structp png, png_const_charp message) {
    static_cast<PngReader*>(png_get_error_ptr(png))->error_ = message;
    png_longjmp(png, 1);
  }

  std::string name_;
  std::string error_;
  std::unique_ptr<std::FILE, Close> file_;
  png_structp png_ = nullptr;
  png_infop info_ = nullptr;
};

}  // namespace

Png read_png(const std::filesystem::path& file) { return PngReader(file).read(); }

}  // namespace metaball
