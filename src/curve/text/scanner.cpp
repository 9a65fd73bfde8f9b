#include "curve/text/scanner.hpp"

#include "curve/text/typography.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <limits>

namespace lissom::detail {
namespace {

// <cctype> would follow the locale.
bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return lowered(c) >= 'a' && lowered(c) <= 'z'; }
bool is_separator(char c) { return c == '.' || c == '-' || c == '_' || c == ' ' || c == ':'; }
bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

/// A number without its point, the one mark that strtod takes from the locale: "12.5e1" becomes "125e0".
struct WithoutPoint {
  /// No tie between two doubles has more digits, so past these it only matters whether any is not 0.
  static constexpr std::size_t most_digits = 768;

  explicit WithoutPoint(std::string_view number) {
    const std::size_t mark = std::min(number.find_first_of("eE"), number.size());
    long long exponent = 0;
    if (mark < number.size()) {
      int size = std::numeric_limits<int>::max(); // It stays so if the text's is larger.
      std::from_chars(&number[is_digit(number[mark + 1]) ? mark + 1 : mark + 2], number.data() + number.size(), size);
      exponent = number[mark + 1] == '-' ? -size : size;
    }
    std::size_t count = 0;
    bool in_fraction = false;
    for (const char c : number.substr(0, mark)) {
      if (in_fraction) --exponent;
      if (c == '.') {
        in_fraction = true;
      } else if (count > most_digits) {
        ++exponent;
        if (c != '0') text[most_digits] = '1';
      } else if (count > 0 || c != '0') {
        text[count++] = c;
      }
    }
    is_zero = count == 0;
    if (is_zero) text[count++] = '0';
    std::snprintf(text + count, sizeof text - count, "e%lld", exponent);
  }

  char text[most_digits + 32];
  bool is_zero;
};

std::from_chars_result read_number(const char* first, const char* last, int& value) {
  return std::from_chars(first, last, value);
}

/// For a number that the scanner has checked. libc++ 19 has no from_chars for floats.
template <class T> std::from_chars_result read_number(const char* first, const char* last, T& value) {
  const char* digits = *first == '-' ? first + 1 : first;
  T size = std::numeric_limits<T>::infinity();
  if (!is_letter(*digits)) {
    const WithoutPoint number{{digits, static_cast<std::size_t>(last - digits)}};
    if constexpr (std::is_same_v<T, float>)
      size = std::strtof(number.text, nullptr);
    else
      size = std::strtod(number.text, nullptr);
    if (std::isinf(size) || (size == 0 && !number.is_zero)) return {last, std::errc::result_out_of_range};
  }
  value = digits == first ? size : -size;
  return {last, std::errc{}};
}

} // namespace

Name::Name(std::string_view spelling) : typed_(spelling.substr(0, longest)) {
  for (const char c : typed_)
    if (!is_separator(c)) letters_[size_++] = lowered(c);
}

bool Name::is(const char* spelling) const {
  std::size_t matched = 0;
  for (; *spelling != '\0'; ++spelling) {
    if (is_separator(*spelling)) continue;
    if (matched == size_ || letters_[matched] != lowered(*spelling)) return false;
    ++matched;
  }
  return matched == size_;
}

Scanner::Scanner(std::string_view text)
    : typed_(text), plain_(is_ascii(text) ? "" : plain_text(text)), text_(plain_.empty() ? text : plain_) {
  advance_to(0);
}

void Scanner::advance_to(std::size_t end) {
  at_ = last_end_ = end;
  while (true) {
    while (is_space(peek(at_))) ++at_;
    if (peek(at_) != '/' || peek(at_ + 1) != '*') return;
    const std::size_t close = text_.find("*/", at_ + 2);
    if (close == std::string_view::npos) fail(at_, "this comment is never closed");
    at_ = failed_ ? text_.size() : close + 2;
  }
}

bool Scanner::at_name() const { return is_letter(peek(at_)); }

bool Scanner::at_number() const { return is_digit(peek(at_)) || at_mark('.') || at_mark('-') || at_mark('+'); }

bool Scanner::take(char mark) {
  if (!at_mark(mark)) return false;
  advance_to(at_ + 1);
  return true;
}

void Scanner::expect(char mark) {
  const char quoted[] = {'"', mark, '"', '\0'};
  if (!take(mark)) fail_expecting(quoted);
}

bool Scanner::list_goes_on() {
  if (take(',')) return true;
  if (!take(')')) fail_expecting(R"-("," or ")")-");
  return false;
}

std::size_t Scanner::end_of_name(std::size_t start) const {
  std::size_t end = start;
  while (true) {
    while (is_letter(peek(end)) || is_digit(peek(end))) ++end;
    // A separator belongs to the name only if a letter follows it, and a colon only if it is doubled.
    const bool is_scope = peek(end) == ':' && peek(end + 1) == ':';
    const std::size_t next = end + (is_scope ? 2 : 1);
    const bool joins = is_scope || (peek(end) != ':' && is_separator(peek(end)));
    if (!joins || !is_letter(peek(next))) return end;
    end = next;
  }
}

Name Scanner::name(const char* wanted) {
  if (!at_name()) {
    fail_expecting(wanted);
    return {};
  }
  const std::size_t end = end_of_name(at_);
  const Name found{text_.substr(at_, end - at_)};
  advance_to(end);
  return found;
}

std::size_t Scanner::end_of_digits(std::size_t start) const {
  while (is_digit(peek(start))) ++start;
  return start;
}

/// CSS is stricter than strtod: a point needs a digit after it, and there is no NaN.
std::size_t Scanner::end_of_number(std::size_t start) const {
  if (is_letter(peek(start))) {
    std::size_t end = start;
    while (is_letter(peek(end))) ++end;
    const Name word{text_.substr(start, end - start)};
    return word.is("inf") || word.is("infinity") ? end : start;
  }
  std::size_t end = end_of_digits(start);
  if (peek(end) == '.' && is_digit(peek(end + 1))) end = end_of_digits(end + 1);
  const std::size_t exponent = end + (peek(end + 1) == '+' || peek(end + 1) == '-' ? 2 : 1);
  return end > start && lowered(peek(end)) == 'e' && is_digit(peek(exponent)) ? end_of_digits(exponent) : end;
}

/// C writes a float as 1f, 1.f or 1.0f.
std::size_t Scanner::end_of_suffix(std::size_t start, std::size_t end) const {
  const std::size_t letter = peek(end) == '.' && end_of_digits(start) == end ? end + 1 : end;
  return lowered(peek(letter)) == 'f' ? letter + 1 : end;
}

template <class T> T Scanner::number() {
  const std::size_t digits = at_ + (at_mark('+') || at_mark('-') ? 1 : 0);
  const std::size_t end = end_of_number(digits);
  if (end == digits) {
    fail_expecting("a number");
    return {};
  }
  T value{};
  const auto read = read_number(text_.data() + (at_mark('+') ? digits : at_), text_.data() + end, value);
  const std::size_t after = std::is_integral_v<T> ? end : end_of_suffix(digits, end);
  if (read.ec == std::errc::result_out_of_range)
    fail(at_, "this number is out of range");
  else if (read.ptr != text_.data() + end)
    fail(at_, "expected a whole number");
  else if (const char next = peek(after); next == '.' || next == '-' || is_letter(next) || is_digit(next))
    fail(after, "a number cannot go on with \"%c\"", next); // "1.2.3" and "1-2" are not two numbers.
  else
    advance_to(after);
  return value;
}

template int Scanner::number();
template float Scanner::number();
template double Scanner::number();

bool Scanner::take_percent() { return at_ == last_end_ && take('%'); }

void Scanner::fail(std::size_t where, const char* format, ...) {
  if (failed_) return;
  char cause[sizeof(Error)];
  std::va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  const std::size_t position = plain_.empty() ? where : typed_position(typed_, where);
  error_ = Error::at(position, "position %zu: %s", position, cause);
  failed_ = true;
  at_ = text_.size();
}

void Scanner::fail_expecting(const char* wanted) {
  const auto byte = static_cast<unsigned char>(peek(at_));
  if (at_end()) {
    fail(at_, "expected %s, but the text ends", wanted);
  } else if (byte < ' ' || byte > '~') {
    fail(at_, "expected %s, but found the byte 0x%02X, which is no part of curve text", wanted, unsigned{byte});
  } else {
    const std::size_t length = at_name() ? std::min(end_of_name(at_) - at_, Name::longest) : 1;
    fail(at_, "expected %s, but found \"%.*s\"", wanted, static_cast<int>(length), &text_[at_]);
  }
}

} // namespace lissom::detail
