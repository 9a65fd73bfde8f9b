// Text that was pasted from a web page or a document has typographic characters in place of ASCII ones.
#pragma once

#include <string>
#include <string_view>

namespace lissom::detail {

bool is_ascii(std::string_view text);

/// Replaces each typographic dash, quote and space by one byte of ASCII.
std::string plain_text(std::string_view text);

/// Where a byte of plain_text(text) lies in the text itself.
std::size_t typed_position(std::string_view text, std::size_t plain_position);

} // namespace lissom::detail
