#include "curve/text/typography.hpp"

#include <algorithm>

namespace lissom::detail {
namespace {

struct Character {
  std::string_view typed; // In UTF-8.
  char plain;
};

/// The characters from `first` to `last`. UTF-8 sorts as the characters do.
struct Characters {
  std::string_view first;
  std::string_view last;
  char plain;
};

constexpr Characters typographic[] = {
    {"\xC2\xA0", "\xC2\xA0", ' '},          // No-break space
    {"\xC2\xAB", "\xC2\xAB", '"'},          // Left guillemet
    {"\xC2\xBB", "\xC2\xBB", '"'},          // Right guillemet
    {"\xE2\x80\x80", "\xE2\x80\x8B", ' '},  // Spaces of all widths
    {"\xE2\x80\x90", "\xE2\x80\x95", '-'},  // Hyphens and dashes
    {"\xE2\x80\x98", "\xE2\x80\x9B", '\''}, // Single quotes
    {"\xE2\x80\x9C", "\xE2\x80\x9F", '"'},  // Double quotes
    {"\xE2\x80\xAF", "\xE2\x80\xAF", ' '},  // Narrow no-break space
    {"\xE2\x88\x92", "\xE2\x88\x92", '-'},  // Minus sign
    {"\xE3\x80\x80", "\xE3\x80\x80", ' '},  // Ideographic space
    {"\xEF\xBB\xBF", "\xEF\xBB\xBF", ' '},  // Byte order mark
    {"\xEF\xBC\x8C", "\xEF\xBC\x8C", ','},  // Fullwidth comma
    {"\xEF\xBC\x8D", "\xEF\xBC\x8D", '-'},  // Fullwidth minus
};

bool is_ascii_byte(char byte) { return static_cast<unsigned char>(byte) < 0x80; }

/// Any other byte stands for itself.
Character first_of(std::string_view text) {
  if (!is_ascii_byte(text.front())) {
    for (const Characters& range : typographic) {
      const std::string_view typed = text.substr(0, range.first.size());
      if (range.first <= typed && typed <= range.last) return {typed, range.plain};
    }
  }
  return {text.substr(0, 1), text.front()};
}

} // namespace

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return is_ascii_byte(byte); });
}

std::string plain_text(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  while (!text.empty()) {
    const Character next = first_of(text);
    plain += next.plain;
    text.remove_prefix(next.typed.size());
  }
  return plain;
}

std::size_t typed_position(std::string_view text, std::size_t plain_position) {
  std::size_t position = 0;
  for (std::size_t done = 0; done < plain_position; ++done) position += first_of(text.substr(position)).typed.size();
  return position;
}

} // namespace lissom::detail
