// Command jvm-dotnet condenses the output of Maven, Gradle, javac and the .NET SDK.
package main

import "github.com/wtk-project/wtk/sdk"

var filter = sdk.ByName(map[string]sdk.Filter{"maven": maven, "gradle": gradle, "javac": javac, "dotnet": dotnet})

func main() { sdk.Main(filter) }
