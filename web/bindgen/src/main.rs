//! Writes the JavaScript that starts a module. This is the heart of wasm-bindgen's tool, which builds slowly.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &Vec::from_iter(std::env::args())[..] else { return Err("give MODULE FOLDER".into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("slavina").web(true)?.remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
