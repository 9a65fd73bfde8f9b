#pragma once

#include <lissom/tween/detail/any_tween.hpp>

#include <bit>
#include <map>

namespace lissom::detail {

/// Finds the items whose bytes overlap a range. They are sorted by size class first, so that one long range does not
/// make every search look far back.
template <class Item> class RangeIndex {
  using Key = std::pair<int, std::uintptr_t>;
  using Map = std::pmr::multimap<Key, std::pair<TargetBytes, Item*>>;

public:
  using Entry = typename Map::iterator;

  explicit RangeIndex(std::pmr::memory_resource* memory) : map_(memory) {}

  [[nodiscard]] bool is_empty() const { return map_.empty(); }

  Entry add(TargetBytes bytes, Item& item) { return map_.emplace(key_of(bytes), std::pair{bytes, &item}); }
  void remove(Entry entry) { map_.erase(entry); }

  /// It allocates nothing.
  void move(Entry& entry, TargetBytes bytes) {
    if (entry->first == key_of(bytes)) return;
    auto node = map_.extract(entry);
    node.key() = key_of(bytes);
    node.mapped().first = bytes;
    entry = map_.insert(std::move(node));
  }

  template <class Visit> void for_each_overlap(TargetBytes bytes, const Visit& visit) const {
    for (auto entry = map_.begin(); entry != map_.end();) {
      const int size_class = entry->first.first;
      const std::uintptr_t longest = std::uintptr_t{1} << size_class;
      entry = map_.lower_bound({size_class, bytes.begin() - math::lesser(longest, bytes.begin())});
      for (; entry != map_.end() && entry->first < Key{size_class, bytes.end()}; ++entry)
        if (entry->second.first.overlaps(bytes)) visit(*entry->second.second);
      entry = map_.lower_bound({size_class + 1, 0});
    }
  }

private:
  static Key key_of(TargetBytes bytes) { return {static_cast<int>(std::bit_width(bytes.size)), bytes.begin()}; }

  Map map_;
};

} // namespace lissom::detail
