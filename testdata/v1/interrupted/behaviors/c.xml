<Behavior Version="5"><Node Class="Behaviac.Design.Nodes.Behavior" Id="-1"><Comment Text="old c" /></Node></Behavior>
