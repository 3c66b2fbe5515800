//! Gives the Windows program its icon and manifest. On other targets, or with no resource compiler,
//! it does nothing.

fn main() {
    println!("cargo::rerun-if-changed=assets/windows");
    if let Err(error) = embed_resource::compile("assets/windows/phiscope.rc", embed_resource::NONE)
        .manifest_optional()
    {
        println!("cargo::warning=the program will have no icon: {error}");
    }
}
