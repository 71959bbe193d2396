//! The code lies as docs/architecture.md says it does.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::sandbox::PROJECT;

/// A module's path below the crate.
type Module = Vec<String>;

/// The paths within the crate that a module names, and those of its children that it exports again.
struct Links {
    imports: Vec<Module>,
    exports: Vec<Module>,
}

/// Finds each module outside the tests.
fn read_modules(folder: &Path, parent: &[String], found: &mut BTreeMap<Module, Links>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_string();
        let module =
            if name == "mod" { parent.to_vec() } else { [parent, std::slice::from_ref(&name)].concat() };
        if ["lib", "main", "testing", "tests", "agreement"].contains(&&*name) {
            continue;
        } else if path.is_dir() {
            read_modules(&path, &module, found);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let links = links(&fs::read_to_string(&path).unwrap(), &module);
            found.insert(module, links);
        }
    }
}

/// It finds every path that starts with `crate::` or `super::`, whether in a `use` or inline.
fn links(text: &str, module: &[String]) -> Links {
    let outside_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code =
        Vec::from_iter(outside_tests.lines().filter(|line| !line.trim_start().starts_with("//"))).join("\n");
    let mut imports = Vec::new();
    for (prefix, start) in [("crate::", &[][..]), ("super::", &module[..module.len() - 1])] {
        imports.extend(code.split(prefix).skip(1).flat_map(|rest| paths(start, rest)));
    }
    let exported = code.split("\npub").filter_map(|rest| rest.split_once(' ')?.1.strip_prefix("use "));
    Links { imports, exports: exported.flat_map(|rest| paths(module, rest)).collect() }
}

/// The path that `text` begins with, below `start`. There are several if it ends in braces, which must not nest.
fn paths(start: &[String], text: &str) -> Vec<Module> {
    let rest = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_' || c == ':');
    let stem = &text[..text.len() - rest.len()];
    let leaves = rest.strip_prefix('{').map_or("", |inside| inside.split_once('}').unwrap().0);
    let path = |leaf: &str| {
        let whole = format!("{stem}{}", leaf.trim());
        start.iter().cloned().chain(whole.split("::").map(String::from)).collect()
    };
    leaves.split(',').map(path).collect()
}

#[test]
fn paths_are_found_in_imports_and_inline() {
    let text =
        "use crate::a::{b, c};\n// crate::d\npub(crate) use e::F;\nfn f() { crate::g::h(super::i::J) }";
    let Links { imports, exports } = links(text, &["part".into(), "file".into()]);
    let joined = |paths: Vec<Module>| Vec::from_iter(paths.iter().map(|path| path.join("::")));
    assert_eq!(joined(imports), ["a::b", "a::c", "g::h", "part::i::J"]);
    assert_eq!(joined(exports), ["part::file::e::F"]);
}

/// Pairs of modules with one parent, the first of which uses the second, itself or by a module within it.
fn uses_among_siblings() -> BTreeSet<(Module, Module)> {
    let mut modules = BTreeMap::new();
    read_modules(&Path::new(PROJECT).join("src"), &[], &mut modules);
    let mut pairs = BTreeSet::new();
    for (user, used) in
        modules.iter().flat_map(|(user, links)| links.imports.iter().map(move |used| (user, used)))
    {
        let mut exports = modules.get(&used[..used.len() - 1]).into_iter().flat_map(|links| &links.exports);
        let used = exports.find(|export| export.last() == used.last()).unwrap_or(used);
        let fork = user.iter().zip(used).position(|(own, other)| own != other);
        if let Some(fork) = fork.filter(|&fork| modules.contains_key(&used[..=fork])) {
            pairs.insert((user[..=fork].to_vec(), used[..=fork].to_vec()));
        }
    }
    assert!(pairs.len() > 200);
    pairs
}

#[test]
fn each_part_uses_only_those_above_it_in_the_manual() {
    let page = fs::read_to_string(Path::new(PROJECT).join("docs/architecture.md")).unwrap();
    let table = page.split("\n\n").find(|block| block.starts_with("| part |")).unwrap();
    let parts: Vec<&str> =
        table.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
    let place = |module: &Module| parts.iter().position(|part| *part == module[0]).expect(&module[0]);
    for (user, used) in uses_among_siblings().iter().filter(|(user, _)| user.len() == 1) {
        assert!(place(used) < place(user), "{user:?} uses {used:?}");
    }
}

#[test]
fn no_modules_import_one_another_in_a_cycle() {
    let mut pairs = uses_among_siblings();
    // What is left once every module that uses none, or that none uses, is taken away again and again.
    loop {
        let (users, used): (BTreeSet<_>, BTreeSet<_>) = pairs.iter().cloned().unzip();
        if pairs.extract_if(.., |pair| !users.contains(&pair.1) || !used.contains(&pair.0)).count() == 0 {
            break;
        }
    }
    assert_eq!(pairs, BTreeSet::new());
}
