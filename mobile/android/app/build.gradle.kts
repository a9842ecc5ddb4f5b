plugins {
    id("com.android.application") version "8.13.0"
}

android {
    namespace = "org.tfs2s.translate"
    compileSdk = 36

    defaultConfig {
        applicationId = providers.gradleProperty("appId").get()
        minSdk = 26
        targetSdk = 36
        versionCode = 1
        versionName = "0.1.0"
        testInstrumentationRunner = "androidx.test.runner.AndroidJUnitRunner"
    }
    compileOptions {
        sourceCompatibility = JavaVersion.VERSION_17
        targetCompatibility = JavaVersion.VERSION_17
    }
    // Stored as they are, the models can be mapped into memory instead of read.
    androidResources { noCompress += "tflite" }
    testOptions.unitTests.all { it.systemProperty("mobile", rootDir.parent) }
}

dependencies {
    implementation("com.google.ai.edge.litert:litert:1.4.2")

    testImplementation("junit:junit:4.13.2")
    testImplementation("org.json:json:20240303") // the SDK's copy works only on a device
    androidTestImplementation("androidx.test:runner:1.6.2")
    androidTestImplementation("junit:junit:4.13.2")
}

/** Copies files that live outside this project, so that the repository holds each only once. */
abstract class GatherAssets : DefaultTask() {
    @get:Input abstract val pathsByName: MapProperty<String, String>

    @get:InputFiles
    val sources: List<File>
        get() = pathsByName.get().values.map { File(it) }

    @get:OutputDirectory abstract val folder: DirectoryProperty

    @TaskAction
    fun gather() {
        val out = folder.get().asFile
        out.deleteRecursively()
        pathsByName.get().forEach { (name, path) -> File(path).copyTo(out.resolve(name)) }
    }
}

val modelPaths = providers.gradleProperty("models").get().split(",").associate { path ->
    val given = rootProject.file(path.trim())
    val model = if (given.isDirectory) given.resolve("model.tflite") else given
    require(model.isFile) { "$given is neither a trained folder nor a .tflite file" }
    "models/${given.name.removeSuffix(".tflite")}.tflite" to model.path
}

fun gather(taskName: String, paths: Map<String, String>) =
    tasks.register<GatherAssets>(taskName) { pathsByName.set(paths) }

fun shared(path: String) = mapOf(File(path).name to rootProject.file("../$path").path)

val rules = shared("../tfs2s/languages/rules.json")

androidComponents {
    onVariants { variant ->
        val assets = gather("${variant.name}SharedAssets", modelPaths + rules)
        variant.sources.assets?.addGeneratedSourceDirectory(assets, GatherAssets::folder)
        variant.androidTest?.let { test ->
            val expected = gather("${test.name}SharedAssets", shared("expected-translations.json"))
            test.sources.assets?.addGeneratedSourceDirectory(expected, GatherAssets::folder)
        }
    }
}
