//! `puz --help`, with the subcommands grouped by job. Clap has headings only for options.

use clap::Command;

const JOBS: [(&str, &[&str]); 7] = [
    ("Write and solve", &["new", "validate", "solve", "watch", "explain"]),
    ("Keep a collection", &["test", "fmt"]),
    ("Design levels", &["explore", "generate"]),
    ("Teach and set contests", &["compare", "mark", "judge"]),
    ("Publish and convert", &["render", "export", "import"]),
    ("Set up", &["lsp", "tables", "completions"]),
    ("Options", &[]),
];

pub fn grouped(command: Command) -> Command {
    let (header, literal) = (command.get_styles().get_header(), command.get_styles().get_literal());
    let width = command.get_subcommands().map(|subcommand| subcommand.get_name().len()).max().unwrap_or(0);
    let line = |name: &&str| {
        let about = command.find_subcommand(name)?.get_about()?;
        Some(format!("  {literal}{name:width$}{literal:#}  {about}\n"))
    };
    let section = |(job, names): (&str, &[&str])| {
        format!("\n{header}{job}:{header:#}\n{}", String::from_iter(names.iter().filter_map(line)))
    };
    let sections = JOBS.map(section).concat();
    command.help_template(format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n{sections}{{options}}{{after-help}}"
    ))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn every_subcommand_has_one_job() {
        let command = crate::cli::Cli::command();
        let mut all = Vec::from_iter(command.get_subcommands().map(clap::Command::get_name));
        let mut grouped = super::JOBS.map(|(_, names)| names).concat();
        all.sort_unstable();
        grouped.sort_unstable();
        assert_eq!(grouped, all);
    }
}
