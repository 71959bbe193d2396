//! Groups the subcommands in `puz --help` by task. Clap itself supports headings only for options.

use clap::Command;

/// Each heading with its subcommands. The last heading has none, because clap prints the options below it.
const GROUPS: [(&str, &[&str]); 7] = [
    ("Write and solve", &["new", "validate", "solve", "analyse", "watch", "explain"]),
    ("Keep a collection", &["test", "fmt"]),
    ("Design levels", &["explore", "generate"]),
    ("Teach and set contests", &["compare", "mark", "judge"]),
    ("Publish and convert", &["render", "export", "import"]),
    ("Set up", &["lsp", "tables", "completions"]),
    ("Options", &[]),
];

pub(super) fn grouped(command: Command) -> Command {
    let (header, literal) = (command.get_styles().get_header(), command.get_styles().get_literal());
    let width = command.get_subcommands().map(|subcommand| subcommand.get_name().len()).max().unwrap_or(0);
    let line = |name: &&str| {
        let about = command.find_subcommand(name)?.get_about()?;
        Some(format!("  {literal}{name:width$}{literal:#}  {about}\n"))
    };
    let section = |(heading, names): (&str, &[&str])| {
        format!("\n{header}{heading}:{header:#}\n{}", String::from_iter(names.iter().filter_map(line)))
    };
    let sections = GROUPS.map(section).concat();
    command.help_template(format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n{sections}{{options}}{{after-help}}"
    ))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn every_subcommand_is_in_one_group() {
        let command = crate::cli::Cli::command();
        let mut all = Vec::from_iter(command.get_subcommands().map(clap::Command::get_name));
        let mut grouped = super::GROUPS.map(|(_, names)| names).concat();
        all.sort_unstable();
        grouped.sort_unstable();
        assert_eq!(grouped, all);
    }
}
