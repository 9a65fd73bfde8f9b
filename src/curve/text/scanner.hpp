// The words, numbers and marks of curve text.
#pragma once

#include <lissom/core/result.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace lissom::detail {

/// <cctype> would follow the locale.
constexpr char lowered(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// A name as it was typed, and as it is compared: in lower case, without separators.
class Name {
public:
  /// No known name is this long, so one that is cut short here matches none.
  static constexpr std::size_t longest = 56;

  Name() = default;
  explicit Name(std::string_view spelling);

  [[nodiscard]] std::string_view typed() const { return typed_; }
  [[nodiscard]] std::string_view folded() const { return {letters_, size_}; }
  [[nodiscard]] bool is(const char* spelling) const;

private:
  std::string_view typed_;
  char letters_[longest]{};
  std::size_t size_ = 0;
};

/// Reads from left to right, and skips spaces and comments. It keeps the first error, and from then on sees the end of
/// the text, so that a caller need only check before it builds something.
class Scanner {
public:
  explicit Scanner(std::string_view text);
  Scanner(const Scanner&) = delete;
  Scanner& operator=(const Scanner&) = delete;

  /// Where the next token starts.
  [[nodiscard]] std::size_t position() const { return at_; }
  [[nodiscard]] bool at_end() const { return at_ == text_.size(); }
  [[nodiscard]] bool at_name() const;
  [[nodiscard]] bool at_number() const;
  [[nodiscard]] bool at_mark(char mark) const { return !at_end() && text_[at_] == mark; }

  /// Takes the mark if it comes next.
  bool take(char mark);
  void expect(char mark);
  /// Takes a comma and returns true, or else expects the closing parenthesis.
  bool list_goes_on();

  /// `wanted` says what it stands for, in the error for something else.
  Name name(const char* wanted);
  /// A CSS number, which may end in C's `f`, or `inf` with any sign. T is float, double or int.
  template <class T> T number();
  /// Whether the last number had a percent sign attached, which is then taken.
  bool take_percent();

  LISSOM_PRINTF(3, 4) void fail(std::size_t where, const char* format, ...);
  void fail_expecting(const char* wanted);
  [[nodiscard]] bool failed() const { return failed_; }
  [[nodiscard]] const Error& error() const { return error_; }

private:
  [[nodiscard]] char peek(std::size_t where) const { return where < text_.size() ? text_[where] : '\0'; }
  [[nodiscard]] std::size_t end_of_name(std::size_t start) const;
  [[nodiscard]] std::size_t end_of_digits(std::size_t start) const;
  [[nodiscard]] std::size_t end_of_number(std::size_t start) const;
  [[nodiscard]] std::size_t end_of_suffix(std::size_t start, std::size_t end) const;
  /// Ends a token, and moves to the next.
  void advance_to(std::size_t end);

  std::string_view typed_;
  std::string plain_;     // Empty if the text was typed in ASCII.
  std::string_view text_; // One of those two.
  std::size_t at_ = 0;
  std::size_t last_end_ = 0; // Of the last token, before the spaces after it.
  bool failed_ = false;
  Error error_;
};

} // namespace lissom::detail
