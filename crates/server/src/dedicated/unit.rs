//! A systemd unit that runs this very program as this user, with the config file and the state folder
//! that it has now. The key, the password and the bans then stay where they are, and so does the
//! place that `cargo install` upgrades.

use std::path::{self, Path};
use std::{env, io};

use crate::PASSWORD_VARIABLE;
use crate::dedicated::config::{BadInput, Origin, keys, variable_of};

pub fn text(origin: &Origin) -> anyhow::Result<String> {
    let config = origin.load()?;
    let is_lost = |key: &String| key != "state_dir" && origin.is_on_command_line(key);
    let is_set = |variable: &str| env::var(variable).ok().filter(|value| !value.is_empty());
    let lost = keys()
        .into_iter()
        .find(is_lost)
        .or(is_set(PASSWORD_VARIABLE).map(|_| "password".to_owned()));
    if let Some(key) = lost {
        return Err(BadInput(format!(
            "a unit would not have this {key}; put it in the config file, which `init` makes"
        ))
        .into());
    }

    let (program, state_dir) = (argument(&env::current_exe()?)?, argument(&config.state_dir()?)?);
    let file = origin.file.as_deref().map(argument).transpose()?;
    let file = file.map_or(String::new(), |path| format!(" --config {path}"));
    let variables = keys().into_iter().map(|key| variable_of(&key));
    let environment: String = variables
        .filter_map(|name| {
            Some(format!("Environment={}\n", quoted(&format!("{name}={}", is_set(&name)?))))
        })
        .collect();
    Ok(format!(
        "[Unit]
Description=Hitstop dedicated server
Wants=network-online.target
After=network-online.target

[Service]
Type=exec
User={user}
{environment}ExecStart={program} --state-dir {state_dir}{file}
ExecReload={program} ctl --state-dir {state_dir} reload
ExecStop=-{program} ctl --state-dir {state_dir} drain --deadline 20m --wait
TimeoutStopSec=21min
Restart=on-failure
RestartSec=2
RestartPreventExitStatus=2
NoNewPrivileges=yes
ProtectSystem=full

[Install]
WantedBy=multi-user.target",
        user = rustix::process::getuid().as_raw(),
    ))
}

fn argument(path: &Path) -> io::Result<String> {
    Ok(quoted(&path::absolute(path)?.to_string_lossy().replace('$', "$$")))
}

fn quoted(text: &str) -> String {
    format!(
        "\"{}\"",
        text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n").replace('%', "%%")
    )
}
