//! The code lies as docs/architecture.md says it does.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::sandbox::PROJECT;

/// A module's path below the crate.
type Module = Vec<String>;

/// The paths within the crate that a module imports, and those that it exports again.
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
            let text = fs::read_to_string(&path).unwrap();
            let uses = text.split("\nuse ").skip(1).map(|rest| rest.split_once(';').unwrap().0);
            let exports = text.split("\npub use ").skip(1).map(|rest| rest.split_once(';').unwrap().0);
            let imports = uses.flat_map(|tree| resolve(tree, &module)).collect();
            let exports = exports.flat_map(|tree| paths(&module, tree)).collect();
            found.insert(module, Links { imports, exports });
        }
    }
}

/// The paths of one `use`, if they are the crate's.
fn resolve(tree: &str, module: &[String]) -> Vec<Module> {
    match tree.split_once("::") {
        Some(("crate", rest)) => paths(&[], rest),
        Some(("super", rest)) => paths(&module[..module.len() - 1], rest),
        _ => Vec::new(),
    }
}

/// The paths of a tree whose braces do not nest.
fn paths(start: &[String], rest: &str) -> Vec<Module> {
    let (stem, leaves) = rest.trim_end_matches('}').split_once('{').unwrap_or(("", rest));
    let path = |leaf: &str| {
        start.iter().cloned().chain(format!("{stem}{leaf}").split("::").map(String::from)).collect()
    };
    leaves.split(',').map(str::trim).filter(|leaf| !leaf.is_empty()).map(path).collect()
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
