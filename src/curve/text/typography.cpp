#include "curve/text/typography.hpp"

#include <algorithm>

namespace lissom::detail {
namespace {

struct Character {
  std::string_view typed; // In UTF-8.
  char plain;
};

constexpr Character typographic[] = {
    {"\xE2\x88\x92", '-'},  // Minus sign
    {"\xE2\x80\x90", '-'},  // Hyphen
    {"\xE2\x80\x91", '-'},  // Non-breaking hyphen
    {"\xE2\x80\x93", '-'},  // En dash
    {"\xE2\x80\x98", '\''}, // Left single quote
    {"\xE2\x80\x99", '\''}, // Right single quote
    {"\xE2\x80\x9C", '"'},  // Left double quote
    {"\xE2\x80\x9D", '"'},  // Right double quote
    {"\xC2\xA0", ' '},      // No-break space
    {"\xE2\x80\x89", ' '},  // Thin space
    {"\xE2\x80\x8B", ' '},  // Zero-width space
    {"\xE2\x80\xAF", ' '},  // Narrow no-break space
    {"\xE3\x80\x80", ' '},  // Ideographic space
    {"\xEF\xBB\xBF", ' '},  // Byte order mark
};

bool is_ascii_byte(char byte) { return static_cast<unsigned char>(byte) < 0x80; }

/// Any other byte stands for itself.
Character first_of(std::string_view text) {
  if (!is_ascii_byte(text.front()))
    for (const Character& character : typographic)
      if (text.starts_with(character.typed)) return character;
  return {text.substr(0, 1), text.front()};
}

} // namespace

bool is_ascii(std::string_view text) { return std::ranges::all_of(text, is_ascii_byte); }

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
