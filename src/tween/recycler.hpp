#pragma once

#include <array>
#include <memory_resource>
#include <utility>

namespace lissom::detail {

/// Keeps small blocks for reuse, in a list for each count of cache lines. The standard's pool resource would do, but
/// that of libstdc++ crashes when its upstream throws.
class Recycler final : public std::pmr::memory_resource {
public:
  explicit Recycler(std::pmr::memory_resource* upstream) : arena_(upstream) {}

private:
  struct FreeBlock {
    FreeBlock* next;
  };

  static constexpr std::size_t largest = 8192;
  static constexpr std::size_t block_alignment = 64;

  static bool is_small(std::size_t size, std::size_t alignment) {
    return size <= largest && alignment <= block_alignment;
  }
  static std::size_t lines_for(std::size_t size) {
    return size > 0 ? (size + block_alignment - 1) / block_alignment : 1;
  }
  FreeBlock*& list_for(std::size_t size) { return lists_[lines_for(size) - 1]; }

  void* do_allocate(std::size_t size, std::size_t alignment) override {
    if (!is_small(size, alignment)) return arena_.upstream_resource()->allocate(size, alignment);
    FreeBlock*& list = list_for(size);
    return list != nullptr ? std::exchange(list, list->next)
                           : arena_.allocate(lines_for(size) * block_alignment, block_alignment);
  }

  void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
    if (!is_small(size, alignment)) return arena_.upstream_resource()->deallocate(block, size, alignment);
    FreeBlock*& list = list_for(size);
    list = new (block) FreeBlock{list};
  }

  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  std::pmr::monotonic_buffer_resource arena_;
  std::array<FreeBlock*, largest / block_alignment> lists_{};
};

} // namespace lissom::detail
