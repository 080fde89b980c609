// Command jvm-dotnet condenses the output of the JVM's build tools and compilers, and of the .NET SDK.
package main

import "github.com/wtk-project/wtk/sdk"

var filter = sdk.ByName(map[string]sdk.Filter{
	"ant":     sdk.Edit(ant),
	"dotnet":  sdk.Edit(dotnet),
	"gradle":  sdk.Edit(gradle),
	"javac":   sdk.Edit(compiler),
	"kotlinc": sdk.Edit(compiler),
	"maven":   sdk.Edit(maven),
	"sbt":     sdk.Edit(sbt),
})

func main() { sdk.Main(filter) }
