//! `std::collections`, with hash tables whose iteration order is the same in every execution.
//!
//! They are newtypes because the real `new` and `from` exist only for the randomly seeded hasher.

pub use ::std::collections::*;

use ::std::borrow::Borrow;
use ::std::fmt::{self, Debug};
use ::std::hash::{BuildHasher, Hash};
use ::std::ops::{Deref, DerefMut, Index};

use super::hash::RandomState;

pub mod hash_map {
    pub use ::std::collections::hash_map::*;

    pub use super::super::hash::RandomState;
    pub use super::HashMap;
}

pub mod hash_set {
    pub use ::std::collections::hash_set::*;

    pub use super::HashSet;
}

/// Forwards the constructors and the traits. `Deref` provides the other methods.
macro_rules! define_hash_table {
    ($name:ident<$($parameter:ident),*>, $item:ty) => {
        #[derive(Clone)]
        pub struct $name<$($parameter,)* S = RandomState>(::std::collections::$name<$($parameter,)* S>);

        impl<$($parameter),*> $name<$($parameter),*> {
            pub fn new() -> Self {
                Self::default()
            }

            pub fn with_capacity(capacity: usize) -> Self {
                Self(::std::collections::$name::with_capacity_and_hasher(capacity, RandomState::new()))
            }
        }

        impl<$($parameter,)* S> $name<$($parameter,)* S> {
            pub const fn with_hasher(hasher: S) -> Self {
                Self(::std::collections::$name::with_hasher(hasher))
            }
        }

        impl<$($parameter,)* S: Default> Default for $name<$($parameter,)* S> {
            fn default() -> Self {
                Self(Default::default())
            }
        }

        impl<$($parameter,)* S> Deref for $name<$($parameter,)* S> {
            type Target = ::std::collections::$name<$($parameter,)* S>;

            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl<$($parameter,)* S> DerefMut for $name<$($parameter,)* S> {
            fn deref_mut(&mut self) -> &mut Self::Target {
                &mut self.0
            }
        }

        impl<$($parameter: Debug,)* S> Debug for $name<$($parameter,)* S> {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                self.0.fmt(formatter)
            }
        }

        impl<$($parameter,)* S> PartialEq for $name<$($parameter,)* S>
        where
            ::std::collections::$name<$($parameter,)* S>: PartialEq,
        {
            fn eq(&self, other: &Self) -> bool {
                self.0 == other.0
            }
        }

        impl<$($parameter,)* S> Eq for $name<$($parameter,)* S> where ::std::collections::$name<$($parameter,)* S>: Eq {}

        impl<$($parameter,)* S> IntoIterator for $name<$($parameter,)* S> {
            type Item = $item;
            type IntoIter = <::std::collections::$name<$($parameter,)* S> as IntoIterator>::IntoIter;

            fn into_iter(self) -> Self::IntoIter {
                self.0.into_iter()
            }
        }

        impl<'a, $($parameter,)* S> IntoIterator for &'a $name<$($parameter,)* S> {
            type Item = <Self::IntoIter as Iterator>::Item;
            type IntoIter = <&'a ::std::collections::$name<$($parameter,)* S> as IntoIterator>::IntoIter;

            fn into_iter(self) -> Self::IntoIter {
                self.0.iter()
            }
        }

        impl<$($parameter,)* S: BuildHasher + Default> FromIterator<$item> for $name<$($parameter,)* S>
        where
            K: Eq + Hash,
        {
            fn from_iter<I: IntoIterator<Item = $item>>(items: I) -> Self {
                Self(items.into_iter().collect())
            }
        }

        impl<$($parameter,)* const N: usize> From<[$item; N]> for $name<$($parameter),*>
        where
            K: Eq + Hash,
        {
            fn from(items: [$item; N]) -> Self {
                items.into_iter().collect()
            }
        }
    };
}

define_hash_table!(HashMap<K, V>, (K, V));
define_hash_table!(HashSet<K>, K);

/// What `Deref` cannot provide: methods that consume the map, and an `insert` whose arguments may
/// borrow it.
impl<K: Eq + Hash, V, S: BuildHasher> HashMap<K, V, S> {
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        self.0.insert(key, value)
    }

    pub fn into_keys(self) -> hash_map::IntoKeys<K, V> {
        self.0.into_keys()
    }

    pub fn into_values(self) -> hash_map::IntoValues<K, V> {
        self.0.into_values()
    }
}

impl<'a, K, V, S> IntoIterator for &'a mut HashMap<K, V, S> {
    type Item = (&'a K, &'a mut V);
    type IntoIter = hash_map::IterMut<'a, K, V>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter_mut()
    }
}

impl<K: Eq + Hash + Borrow<Q>, Q: Eq + Hash + ?Sized, V, S: BuildHasher> Index<&Q>
    for HashMap<K, V, S>
{
    type Output = V;

    fn index(&self, key: &Q) -> &V {
        &self.0[key]
    }
}

macro_rules! impl_set_operators {
    ($($operator:ident::$method:ident),*) => {$(
        impl<K: Eq + Hash + Clone, S: BuildHasher + Default> ::std::ops::$operator for &HashSet<K, S> {
            type Output = HashSet<K, S>;

            fn $method(self, other: Self) -> HashSet<K, S> {
                HashSet((&self.0).$method(&other.0))
            }
        }
    )*};
}

impl_set_operators!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor, Sub::sub);
