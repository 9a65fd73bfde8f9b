#pragma once

#include <lissom/curve/detail/table.hpp>

#include <utility>

namespace lissom::detail {

/// Shares an immutable table on the heap, or none. Copies are cheap, and safe across threads.
class SharedTable {
public:
  SharedTable() = default;
  /// Takes a reference to the table's owner. A table without one, such as a Lut's, is copied.
  explicit SharedTable(const Table& table);
  SharedTable(const SharedTable& other) : table_(other.table_) {
    if (table_ != nullptr) retain();
  }
  SharedTable& operator=(const SharedTable& other) { // NOLINT(bugprone-unhandled-self-assignment): copy and swap
    SharedTable copy = other;
    std::swap(table_, copy.table_);
    return *this;
  }
  ~SharedTable() {
    if (table_ != nullptr) release();
  }

  [[nodiscard]] const Table* get() const { return table_; }

private:
  void retain() const;
  void release() const;

  const Table* table_ = nullptr;
};

} // namespace lissom::detail
