//! The standard types that can be a file's document.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};

use indexmap::{IndexMap, IndexSet};

use crate::{DefaultDocument, Value};

impl DefaultDocument for Value {}
impl<T> DefaultDocument for Vec<T> {}
impl<T> DefaultDocument for VecDeque<T> {}
impl<T, const N: usize> DefaultDocument for [T; N] {}
impl<T> DefaultDocument for BTreeSet<T> {}
impl<T, S> DefaultDocument for HashSet<T, S> {}
impl<T, S> DefaultDocument for IndexSet<T, S> {}
impl<K, V> DefaultDocument for BTreeMap<K, V> {}
impl<K, V, S> DefaultDocument for HashMap<K, V, S> {}
impl<K, V, S> DefaultDocument for IndexMap<K, V, S> {}
impl<T: DefaultDocument> DefaultDocument for Option<T> {}
#[cfg(feature = "derive")]
impl<N, E> DefaultDocument for crate::graph::Hypergraph<N, E> {}
#[cfg(feature = "derive")]
impl<N, E> DefaultDocument for crate::graph::Program<N, E> {}
