//! Two texts, with a NUL between them: the first can be updated to the values of the second, and
//! to its own with one edit.

#![no_main]

use kgraph_yaml::ext::DeserializerExt;
use kgraph_yaml::{Deserializer, Options, Value};

const OPTIONS: Options = Options::new().max_alias_growth(1);

fn load(text: &str) -> Option<Vec<Value>> {
    let documents = Deserializer::from_str(text).with_options(OPTIONS).documents();
    documents.collect::<Result<_, _>>().ok()
}

/// Goes down by the bytes of `path`, and there removes a member or adds `new`.
fn edit(value: &mut Value, path: &[u8], new: Value) {
    let Some((&step, rest)) = path.split_first() else { return *value = new };
    let index = usize::from(step / 4);
    if let Some(items) = value.as_sequence_mut().filter(|items| !items.is_empty()) {
        let index = index % items.len();
        match step % 4 {
            0 => drop(items.remove(index)),
            1 => items.insert(index, new),
            _ => edit(&mut items[index], rest, new),
        }
    } else if let Some(map) = value.as_mapping_mut().filter(|map| !map.is_empty()) {
        let key = map.keys().nth(index % map.len()).cloned().unwrap();
        match step % 4 {
            0 => drop(map.shift_remove(key)),
            1 => drop(map.insert("new".into(), new)),
            _ => edit(map.get_mut(key).unwrap(), rest, new),
        }
    } else {
        *value = new;
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(both) = str::from_utf8(bytes) else { return };
    let (text, other) = both.split_once('\0').unwrap_or((both, "x"));
    let Some(old) = load(text) else { return };
    assert_eq!(OPTIONS.update_all(text, &old).unwrap(), text);
    if let Ok(repaired) = OPTIONS.repair(text) {
        assert_eq!(load(&repaired).as_ref(), Some(&old));
    }

    let others = load(other).unwrap_or_default();
    let mut edited = old;
    if let Some(first) = edited.first_mut() {
        let path: Vec<_> = bytes.iter().rev().take(4).copied().collect();
        edit(first, &path, others.first().cloned().unwrap_or_default());
    }
    for new in [others, edited] {
        // An error is an answer too, but a panic or another value is not.
        if let Ok(result) = OPTIONS.update_all(text, &new) {
            assert_eq!(load(&result), Some(new));
        }
    }
});
